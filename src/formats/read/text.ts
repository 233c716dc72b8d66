import { invalidOption } from '../../core/checks.ts';
import { option, say } from '../../core/messages.ts';
import type { Bytes, Source } from './bytes.ts';
import { at, badInput, type Context } from './context.ts';
import { checkLimit, INPUT_LIMITS } from './limits.ts';
import { loadedOnce } from './loaded-once.ts';

/** Consecutive lines without their ends; `first` is the number, from 1, of the first. */
export interface Lines {
  readonly lines: string[];
  readonly first: number;
}

const HEAD_LENGTH = 1 << 18;
/** Past this many characters, a line, cell, value or document is measured before more of it is kept. */
export const LONG_TEXT = 1 << 20;
const REMEDY = say`Save it as UTF-8. Or, if every input file has the same encoding, set ${option('encoding')} to it, such as windows-1252, gb18030 or utf-16le: that garbles any file in another.`;

/** Node 20's own TextDecoder misreads windows-1252. The tables of East Asian encodings load only when needed. */
const loadUnicode = /* @__PURE__ */ loadedOnce(() => import('@exodus/bytes/encoding-lite.js'));
const loadAllEncodings = /* @__PURE__ */ loadedOnce(() => import('@exodus/bytes/encoding.js'));
const decoding = (label?: string) => (label === undefined ? loadUnicode() : loadAllEncodings());

type Decoder = Pick<TextDecoder, 'encoding' | 'decode'>;

/** A byte-order mark at the file's start overrules the label. */
async function decoderFor(start: Bytes, label: string | undefined, fatal: boolean): Promise<Decoder> {
  const { TextDecoder, getBOMEncoding } = await decoding(label === 'utf-8' ? undefined : label);
  return new TextDecoder(getBOMEncoding(start) ?? label, { fatal });
}

export async function checkEncoding(label: string): Promise<void> {
  const name = (await decoding(label)).normalizeEncoding(label);
  if (name && name !== 'replacement') return;
  throw invalidOption('encoding', 'a label such as utf-8, windows-1252, gb18030 or shift_jis', label);
}

function countLineEnds(text: string): number {
  let count = 0;
  for (let i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) count++;
  return count;
}

/** Enough bytes at the start to hold a byte-order mark, and an empty chunk at the end. */
async function* chunksForDecoding(source: Source): AsyncGenerator<Bytes> {
  let start: number[] | undefined = [];
  for await (const chunk of source.chunks()) {
    if (start && start.length + chunk.length < 3) {
      start.push(...chunk);
      continue;
    }
    yield start?.length ? Uint8Array.from([...start, ...chunk]) : chunk;
    start = undefined;
  }
  if (start?.length) yield Uint8Array.from(start);
  yield new Uint8Array();
}

/** Some of a file's first bytes as text, to tell its format by. Bytes that do not decode are no error here. */
export async function decodeLoosely(start: Bytes, { options }: Context): Promise<string> {
  return (await decoderFor(start, options.encoding, false)).decode(start);
}

const isInWord = (character = '') => /[\p{L}\p{N}]/u.test(character);

/** Takes the zero bytes that pad or litter a file out of its pieces. Between two words they become a space. */
class ZeroRemover {
  #last = '';
  #isAfterZero = false;

  remove(given: string): string {
    const piece = this.#isAfterZero ? `\0${given}` : given;
    this.#isAfterZero = piece.endsWith('\0');
    const gap = (zeros: string, start: number) =>
      isInWord(piece[start - 1] ?? this.#last) && isInWord(piece[start + zeros.length]) ? ' ' : '';
    // oxlint-disable-next-line no-control-regex
    const text = piece.includes('\0') ? piece.replaceAll(/\0+/g, gap) : piece;
    this.#last = text.at(-1) ?? this.#last;
    return text;
  }
}

/** The file's text in pieces, strictly decoded, without zero bytes, and with every kind of line end as `\n`.
 * `encoding` may be a function that finds it in the first bytes. */
export async function* textOf(
  source: Source,
  context: Context,
  encoding: string | undefined | ((start: Bytes) => Promise<string | undefined>) = context.options.encoding,
): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  const zeros = new ZeroRemover();
  let afterReturn = false;
  let line = 1;
  for await (const chunk of chunksForDecoding(source)) {
    const isFirst = !decoder;
    decoder ??= await decoderFor(
      chunk,
      typeof encoding === 'function' ? await encoding(chunk) : encoding,
      true,
    );
    let text: string;
    try {
      text = decoder.decode(chunk, { stream: chunk.length > 0 });
    } catch (error) {
      // The first three bytes may finish a character of the chunk before.
      const loose = (await decoderFor(new Uint8Array(), decoder.encoding, false)).decode(chunk);
      line += countLineEnds(loose.slice(0, Math.max(0, loose.indexOf('\uFFFD', isFirst ? 0 : 3))));
      throw badInput(at(source.name, line), say`this is not ${decoder.encoding} text. ${REMEDY}`, error);
    }
    // UTF-16 without its mark has zeros between its letters. Padding has them side by side.
    if (
      isFirst &&
      text.includes('\0') &&
      text
        .slice(0, 256)
        .split('\0')
        .filter((part) => part.length === 1).length > 4
    ) {
      throw badInput(
        at(source.name, 1),
        say`this is not ${decoder.encoding} text: it is full of zero bytes. ${REMEDY}`,
      );
    }
    text = zeros.remove(text);
    if (!text) continue;
    if (afterReturn && text[0] === '\n') text = text.slice(1);
    afterReturn = text.endsWith('\r');
    if (text.includes('\r')) text = text.replace(/\r\n?/g, '\n');
    line += countLineEnds(text);
    yield text;
    if (context.pacer.due) await context.pacer.pause();
  }
}

/**
 * Goes through a file ahead of its reader, keeping nothing, so that `measure` can refuse an overlong `unit` before
 * it fills memory. It returns true to stop early. This is done once, and only where the file could hold one.
 */
export async function lookAhead(
  source: Source,
  context: Context,
  unit: string,
  measure: (text: string) => unknown,
): Promise<void> {
  if ((source.size ?? Infinity) <= INPUT_LIMITS.textLength || !context.isFirst(`${unit}:${source.name}`))
    return;
  for await (const text of textOf(source, context)) if (measure(text) === true) return;
}

export async function wholeText(source: Source, context: Context): Promise<string> {
  let whole = '';
  let length = 0;
  const measure = (text: string) => checkLimit('textLength', (length += text.length), source.name);
  for await (const text of textOf(source, context))
    if ((whole += text).length > LONG_TEXT) await lookAhead(source, context, 'document', measure);
  return whole;
}

/** `onLong` sees the start of each very long line. */
export async function* linesOf(
  source: Source,
  context: Context,
  onLong?: (start: string, line: number) => void,
): AsyncGenerator<Lines> {
  let length = 0;
  let line = 1;
  function measure(text: string): void {
    const end = text.indexOf('\n');
    checkLimit('textLength', (length += end < 0 ? text.length : end), at(source.name, line));
    if (end >= 0) [length, line] = [text.length - 1 - text.lastIndexOf('\n'), line + countLineEnds(text)];
  }
  let rest = '';
  let first = 1;
  for await (const text of textOf(source, context)) {
    const lines = text.split('\n');
    const wasLong = rest.length > LONG_TEXT;
    lines[0] = rest + lines[0];
    if (!wasLong && lines[0].length > LONG_TEXT) {
      onLong?.(lines[0], first);
      await lookAhead(source, context, 'line', measure);
    }
    rest = lines.pop()!;
    if (lines.length > 0) yield { lines, first };
    first += lines.length;
  }
  if (rest) yield { lines: [rest], first };
}

/** The first lines, from which a format is told. Only a very long first line is cut short. */
export async function headOf(source: Source, context: Context): Promise<string[]> {
  let head = '';
  for await (const text of textOf(source, context)) if ((head += text).length > HEAD_LENGTH) break;
  const lines = head.split('\n');
  return head.length > HEAD_LENGTH && lines.length > 2 ? lines.slice(0, -1) : lines;
}

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

/** A copy. A substring would keep the whole piece of the file that it was cut from in memory. */
export function detached(text: string): string {
  return text.length < 13 ? text : ` ${text}`.slice(1);
}
