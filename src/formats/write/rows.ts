import { WebtopicsError } from '../../core/errors.ts';
import { Pacer } from '../../core/pacer.ts';
import { documentCount, documentLengths } from '../../corpus/counts.ts';
import { type Evidence, evidenceOf } from '../../models/evidence.ts';
import { checkCorpusOf } from '../../models/pairing.ts';
import { isPlaceholder } from '../../text/boilerplate/notices.ts';
import type { Results, SourceRow } from './results.ts';

/** 'duplicate' repeats an earlier row, 'placeholder' is a text such as "[deleted]", and 'unreadable' is a file that could not be read. */
export type Status = Evidence | 'duplicate' | 'placeholder' | 'unreadable';

/** The topics of an input text or a passage. */
export interface Outcome {
  readonly status: Status;
  /** For an unreadable file, why. */
  readonly note?: string;
  /** The tokens that the shares rest on. */
  readonly tokens: number;
  readonly unknownTokens: number;
  /** For a duplicate, the id of what it repeats. */
  readonly duplicateOf: string | null;
  /** null where the shares rest on too few tokens to go by. */
  readonly topTopic: number | null;
  /** K. */
  readonly shares: ArrayLike<number>;
}

/** An input text, which became the corpus's documents from `start` up to `end`: several if it was cut. */
export interface InputText extends Partial<SourceRow> {
  readonly id: string;
  readonly start: number;
  readonly end: number;
}

export function topTopic(shares: ArrayLike<number>): number {
  let top = 0;
  for (let k = 1; k < shares.length; k++) if (shares[k] > shares[top]) top = k;
  return top;
}

/** Refuses results whose topic shares are not those of their corpus. */
export function checkResults({ model, corpus, inference, signal }: Results): Promise<void> {
  return checkCorpusOf(
    inference ? { documentLengths: inference.knownTokens, corpus: inference.corpus } : model,
    corpus,
    new Pacer(signal),
  );
}

/** Every input text in order, joined to its documents in the corpus. */
export async function* inputTexts(results: Results): AsyncGenerator<InputText> {
  await checkResults(results);
  const { corpus, source } = results;
  const { ids, metadata, passages } = corpus;
  const documents = documentCount(corpus);
  const changed = () =>
    new WebtopicsError(
      'invalid-input',
      'The input no longer has the rows that the corpus was built from. Leave it unchanged until the files are written.',
    );
  let [position, end] = [0, 0];

  function next(row?: SourceRow): InputText {
    const start = end;
    if (passages) while (passages.sources[end] === position) end++;
    else end++;
    position++;
    if (end > documents || start === end || (!passages && row?.id && String(row.id) !== ids[start]))
      throw changed();
    const id = row?.id ?? (passages ? ids[start].replace(/#\d+$/, '') : ids[start]);
    return {
      id,
      text: row?.text,
      cells: row?.cells,
      note: row?.note,
      metadata: metadata?.[start],
      start,
      end,
    };
  }

  if (!source) while (end < documents) yield next();
  else for await (const row of source.documents) yield next(typeof row === 'string' ? { text: row } : row);
  if (end < documents) throw changed();
}

/** Returns the outcome of any run of the corpus's documents, each weighted by its tokens. `row` is their input text. */
export function outcomes({
  model,
  corpus,
  inference,
}: Results): (start: number, end: number, row?: Partial<SourceRow>) => Outcome {
  const { topics } = model;
  const { docTopic } = inference ?? model;
  const lengths = documentLengths(corpus);
  const originals = new Map(corpus.duplicates);
  const rowOf = (d: number) => docTopic.subarray(d * topics, (d + 1) * topics);

  return (start, end, { note, text } = {}) => {
    const mixed = end - start > 1 ? new Float64Array(topics) : undefined;
    let [tokens, own, unknownTokens] = [0, 0, 0];
    let repeated: number | undefined;
    for (let d = start; d < end; d++) {
      const original = originals.get(d) ?? d;
      if (original !== d) repeated ??= original;
      tokens += lengths[original];
      own += lengths[d];
      unknownTokens += inference?.unknownTokens[d] ?? 0;
      if (mixed) rowOf(original).forEach((share, k) => (mixed[k] += share * lengths[original]));
    }
    const shares = mixed && tokens > 0 ? mixed.map((count) => count / tokens) : rowOf(repeated ?? start);
    const duplicateOf = own === 0 && repeated !== undefined ? corpus.ids[repeated] : null;
    const evidence = evidenceOf(tokens, unknownTokens);
    const isFiller = tokens === 0 && corpus.text?.boilerplate && text !== undefined && isPlaceholder(text);
    const ownStatus = duplicateOf === null ? evidence : 'duplicate';
    return {
      status: note ? 'unreadable' : isFiller ? 'placeholder' : ownStatus,
      ...(note && { note }),
      tokens,
      unknownTokens,
      duplicateOf,
      topTopic: evidence === 'ok' ? topTopic(shares) : null,
      shares,
    };
  };
}
