import type { DocumentQuery, DocumentShares } from '../../analysis/document-shares.ts';
import { similarDocuments } from '../../analysis/index.ts';
import { checkInteger } from '../../core/checks.ts';
import { WebtopicsError } from '../../core/errors.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import type { LoadOptions } from '../../formats/model-file/index.ts';
import type { Results } from '../../formats/write/results.ts';
import { inputTexts, outcomes } from '../../formats/write/rows.ts';
import { evidenceOf } from '../../models/evidence.ts';
import { excerpt } from '../../views/display.ts';
import { LOAD_OPTIONS } from '../apply.ts';
import { misuse } from '../errors.ts';
import { parseNumber } from '../flags.ts';
import type { Job } from '../job.ts';
import { describeSample, openFit } from '../stored-fit.ts';
import { formatTable } from '../terminal.ts';

interface Flags {
  readonly text?: string;
  readonly count?: string;
  readonly json?: true;
}

const EXCERPT_LENGTH = 100;
const DECIMALS = 3;

/** What is compared: whole texts or, with `passages`, the passages that they were cut into. */
interface Candidates {
  readonly shares: DocumentShares;
  readonly ids: readonly string[];
  readonly passages?: Corpus['passages'];
}

/** Each input text with the shares that documents.csv gives it. */
async function wholeTexts(results: Results): Promise<Candidates> {
  const { topics, docTopic: rows, documentLengths: lengths } = results.model;
  const [docTopic, documentLengths] = [new Float32Array(rows.length), new Float32Array(lengths.length)];
  const outcomeOf = outcomes(results);
  const ids: string[] = [];
  for await (const { id, start, end } of inputTexts({ ...results, source: undefined })) {
    const { shares, tokens } = outcomeOf(start, end);
    docTopic.set(shares, ids.length * topics);
    documentLengths[ids.length] = tokens;
    ids.push(id);
  }
  return { shares: { topics, docTopic: docTopic.subarray(0, ids.length * topics), documentLengths }, ids };
}

const ownDocuments = ({ model, corpus: { ids, passages } }: Results): Candidates => ({
  shares: model,
  ids,
  passages,
});

const noEvidence = (what: string) =>
  new WebtopicsError('invalid-input', `${what} has too few words that the model knows to tell its topics.`);

async function byId(results: Results, id: string): Promise<[Candidates, DocumentQuery]> {
  const texts = await wholeTexts(results);
  const candidates = texts.ids.includes(id) ? texts : ownDocuments(results);
  const { ids, shares } = candidates;
  const document = ids.indexOf(id);
  if (document < 0)
    throw misuse(
      `No stored document has the id "${id}". The first is "${texts.ids[0]}". For a new text, use --text.`,
    );
  if (ids.lastIndexOf(id) !== document)
    throw misuse(`Several documents have the id "${id}". Give the text of one with --text.`);
  if (evidenceOf(shares.documentLengths[document]) !== 'ok') throw noEvidence(`The document "${id}"`);
  return [candidates, document];
}

async function byText(results: Results, text: string): Promise<[Candidates, DocumentQuery]> {
  const inference = await results.model.infer([text], { signal: results.signal });
  if (inference.status[0] !== 'ok') throw noEvidence('That text');
  return [ownDocuments(results), inference];
}

/** The start of each of these candidates. Counts have no text. */
async function excerptsOf(
  results: Results,
  { passages }: Candidates,
  wanted: readonly number[],
): Promise<Map<number, string>> {
  const byPosition = new Map(wanted.map((d) => [passages?.sources[d] ?? d, d]));
  const excerpts = new Map<number, string>();
  let position = 0;
  for await (const { text = '' } of results.source ? inputTexts(results) : []) {
    const d = byPosition.get(position++);
    if (d === undefined) continue;
    const own = passages ? text.slice(passages.spans[2 * d], passages.spans[2 * d + 1]) : text;
    excerpts.set(d, excerpt(own, EXCERPT_LENGTH));
    if (excerpts.size === wanted.length) break;
  }
  return excerpts;
}

export async function similar(job: Job, path: string, id: string | undefined, flags: Flags): Promise<void> {
  const { terminal, signal } = job;
  if ((id === undefined) === (flags.text === undefined))
    throw misuse("Give either a document's id or --text.");
  const count = checkInteger('--count', parseNumber(flags.count ?? '10', { name: '--count' }), 1);
  const stored = await openFit(job, path, await job.options<LoadOptions>(LOAD_OPTIONS));
  const { results } = stored;
  terminal.note(...describeSample(stored));
  const [candidates, query] = await (id === undefined ? byText(results, flags.text!) : byId(results, id));
  const { shares, ids, passages } = candidates;
  const ranked = await similarDocuments(shares, query, { count: count + 1, passages, signal });
  const listed = ranked.slice(0, count);
  const excerpts = await excerptsOf(
    results,
    candidates,
    listed.map(({ document }) => document),
  );
  const documents = listed.map(({ document, similarity, tokens }) => ({
    id: ids[document],
    similarity,
    tokens,
    excerpt: excerpts.get(document),
  }));

  if (
    ranked.at(count)?.similarity.toFixed(DECIMALS) === ranked.at(0)?.similarity.toFixed(DECIMALS) &&
    ranked.length > 0
  )
    terminal.note(
      'Other documents are just as similar, so these are only examples. Topics are compared, and not words.',
    );
  if (flags.json) return terminal.printJson({ documents });
  const rows = documents.map((row) => [row.similarity.toFixed(DECIMALS), row.id, row.excerpt ?? '']);
  await terminal.print(formatTable([['Similarity', 'Id', results.source ? 'Text' : ''], ...rows]));
}
