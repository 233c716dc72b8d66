import { WebtopicsError } from '../../core/errors.ts';

/**
 * The largest input that the readers take. Beyond it they fail with the code `'too-large'`. A streamed file has
 * no limit on its size.
 *
 * @example
 * console.log(INPUT_LIMITS.textLength);
 */
export const INPUT_LIMITS = {
  /** Characters in one line, row, JSON value or document; engines cap a string at about 500 million. */
  textLength: 200_000_000,
  /** Bytes held at once: standard input, a PDF, a Parquet row group, a zip that cannot be read in parts. */
  bytesInMemory: 2_000_000_000,
  /** Unpacked bytes for each packed byte. Text packs about 4 to 1 and worksheets 20 to 1; deflate ends at 1032. */
  expansion: 250,
  /** Bytes that any file may unpack to, whatever its own size. */
  freeExpansion: 32_000_000,
  /** Zips within zips. */
  archiveDepth: 3,
  archiveFiles: 1_000_000,
  /** Of JSON, and of Markdown's lists and quotations. */
  nesting: 100,
  /** Old web pages leave thousands of tags unclosed. */
  markupDepth: 10_000,
  columns: 16_384,
  /** Rows times columns of a worksheet or a Parquet row group. */
  cellsInMemory: 100_000_000,
  pdfPages: 20_000,
  /** One e-mail with its attachments. */
  messageBytes: 200_000_000,
  /** Documents, and words, of a file of counts. */
  documents: 20_000_000,
  words: 5_000_000,
} as const;

type Limit = Exclude<keyof typeof INPUT_LIMITS, 'expansion' | 'freeExpansion'>;

const UNITS_AND_REMEDIES: Record<Limit, readonly [string, string]> = {
  textLength: ['characters in one line, row or document', 'Cut it into smaller ones.'],
  bytesInMemory: ['bytes to hold in memory at once', 'Split it, or give it as a CSV or JSON Lines file.'],
  archiveDepth: ['zips within one another', 'Unpack it first.'],
  archiveFiles: ['files in one zip', 'Unpack it first.'],
  nesting: ['levels of nesting', 'Flatten it.'],
  markupDepth: ['levels of nesting', 'Save it as plain text.'],
  columns: ['columns', 'Keep only the columns you need.'],
  cellsInMemory: ['cells to hold in memory at once', 'Save the columns you need as CSV.'],
  pdfPages: ['pages', 'Split it.'],
  messageBytes: ['bytes in one message', 'Remove its attachments.'],
  documents: ['documents', 'Split it.'],
  words: ['words', 'Prune the vocabulary, and number its words without gaps.'],
};

export function checkLimit(limit: Limit, amount: number, place: string): void {
  if (amount <= INPUT_LIMITS[limit]) return;
  const [unit, remedy] = UNITS_AND_REMEDIES[limit];
  const most = INPUT_LIMITS[limit].toLocaleString('en');
  throw new WebtopicsError('too-large', `${place}: this is past the limit of ${most} ${unit}. ${remedy}`);
}

/** What one of the user's files may unpack to. Everything inside it shares one, so that nesting gains nothing. */
export class UnpackLimit {
  readonly #unpacked = new Map<string, number>();
  #total = 0;
  #packed = 0;

  /** Records that the user's file has at least this many bytes. */
  notePacked(packed: number): void {
    this.#packed = Math.max(this.#packed, packed);
  }

  /** Records that a part of a file unpacks to at least this many bytes. A second pass over it costs nothing. */
  noteUnpacked(name: string, part: string, unpacked: number): void {
    const key = `${part}:${name}`;
    const before = this.#unpacked.get(key) ?? 0;
    this.#unpacked.set(key, Math.max(before, unpacked));
    this.#total += Math.max(0, unpacked - before);
    const { expansion, freeExpansion } = INPUT_LIMITS;
    if (this.#total <= Math.max(freeExpansion, expansion * this.#packed)) return;
    throw new WebtopicsError(
      'too-large',
      `${name}: it unpacks to more than the limit of ${expansion} times its size. If you trust it, unpack it or save it in another form first.`,
    );
  }
}
