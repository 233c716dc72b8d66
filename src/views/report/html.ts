import page from 'virtual:report-page';
import { similarDocuments, type Stability } from '../../analysis/index.ts';
import { indices } from '../../core/arrays.ts';
import { Pacer } from '../../core/pacer.ts';
import { counted } from '../../core/units.ts';
import { isSampled, type Results } from '../../formats/write/results.ts';
import { inputTexts } from '../../formats/write/rows.ts';
import type { ModelData } from '../../models/model-types.ts';
import type { DocumentPage } from '../data.ts';
import { excerpt, EXCERPT_LENGTH } from '../display.ts';
import { FitExplorer, SIMILAR } from '../explorer.ts';
import { describeFit } from '../overview.ts';
import { usesOfWord } from '../word-uses.ts';
import { noteForReaders, type ReportPlan, shareableResults } from './contents.ts';
import { BLOCK } from './removed-words.ts';
import type { Snapshot } from './snapshot.ts';
import { shareableCondition } from './subset.ts';
import { takeFindings } from './take-findings.ts';
import { takeTrends } from './take-trends.ts';

/* These limits keep a report from growing with its corpus. */
const DOCUMENTS = 300;
const TYPICAL = 15;
const CHARACTERS = 2000;

/** Pairs of documents times topics, past which similar documents would take seconds to find. */
const SIMILAR_WORK = 5e7;

async function mapPaced<T, U>(items: readonly T[], pacer: Pacer, map: (item: T) => Promise<U>): Promise<U[]> {
  const results: U[] = [];
  for (const item of items) {
    results.push(await map(item));
    if (pacer.due) await pacer.pause();
  }
  return results;
}

function sharesOf({ topics: K, docTopic, documentLengths }: ModelData, documents: readonly number[]) {
  const rows = new Float32Array(documents.length * K);
  documents.forEach((d, row) => rows.set(docTopic.subarray(d * K, (d + 1) * K), row * K));
  const lengths = Float32Array.from(documents, (d) => documentLengths[d]);
  return { topics: K, docTopic: rows, documentLengths: lengths };
}

/** The first page of a document, with no more of its text than the report may hold. */
function shareablePage(first: DocumentPage, { excerpts, redactor }: ReportPlan): DocumentPage {
  const shown = (text: string) => (excerpts ? redactor.text(text) : '');
  const text = shown(first.pages > 1 ? `${first.text}…` : first.text);
  const id = redactor.words(first.card.id);
  const duplicateOf = first.card.duplicateOf && redactor.words(first.card.duplicateOf);
  return {
    ...first,
    card: { ...first.card, id, duplicateOf, excerpt: excerpt(text, EXCERPT_LENGTH) },
    text,
    marks: excerpts ? first.marks.filter(([start]) => text[start] !== BLOCK) : [],
    // A word that was cut short would not be recognised.
    sentences: first.sentences?.map((row) => ({
      ...row,
      text: shown(row.text.replace(/\s\S{1,80}…$/, '…')),
    })),
    pages: 1,
  };
}

async function takeSnapshot(given: Results, plan: ReportPlan, stability?: Stability): Promise<Snapshot> {
  const { charts: results, cards: listed } = await shareableResults(given, plan);
  const { model, corpus, signal } = results;
  const [pacer, topics] = [new Pacer(signal), indices(model.topics)];
  const texts = new Map<number, string | undefined>();
  const explorer = new FitExplorer(results, () => undefined);
  const reader = await new FitExplorer(listed, (position) => texts.get(position)).reader();
  const where = given.source?.where?.map((condition) => shareableCondition(condition, plan.redactor));
  const overview = { ...(await describeFit(results, { namesStopWords: false, where })), heads: reader.heads };

  const whole = overview.documents <= DOCUMENTS;
  const each = whole ? TYPICAL : Math.max(1, Math.min(TYPICAL, Math.floor(DOCUMENTS / model.topics)));
  const typical = await mapPaced(topics, pacer, async (k) => (await explorer.typical(k, each)).cards);
  const chosen = whole
    ? indices(overview.documents)
    : [...new Set(typical.flat().map(({ document }) => document))].toSorted((a, b) => a - b);
  const places = new Map(chosen.map((d, place) => [d, place]));

  const wanted = new Set(chosen.map((d) => corpus.passages?.sources[d] ?? d));
  let position = 0;
  for await (const { text } of given.source && plan.excerpts ? inputTexts(given) : []) {
    if (wanted.has(position)) texts.set(position, text);
    if (++position % 256 === 0 && pacer.due) await pacer.pause();
  }
  const firstPages = await mapPaced(chosen, pacer, (d) => reader.page(d, 0, CHARACTERS));
  const pages = firstPages.map((first) => shareablePage(first, plan));
  const shares = sharesOf(model, chosen);
  const compared = chosen.length ** 2 * model.topics <= SIMILAR_WORK ? chosen.length : 0;
  const isShortened = firstPages.some((first) => first.pages > 1);
  const excerpted = [
    !whole &&
      `To keep this file small, it holds ${chosen.length.toLocaleString('en')} of the ${counted(overview.documents, overview.cut ? 'passage' : 'document')}, the most typical of each topic. Searches and similar documents cover only these; every figure covers ${isSampled(results) ? 'the whole sample' : 'them all'}.`,
    isShortened && 'Only the start of a long text is shown.',
    noteForReaders(plan),
  ];
  const trends = await takeTrends(explorer, overview, results, plan);
  const words = await mapPaced(topics, pacer, (k) => explorer.words(k));
  const shownWords = new Set(words.flat().map(({ word }) => word));
  const wordIds = indices(model.vocabulary.length).filter((w) => shownWords.has(model.vocabulary[w]));
  return {
    ...trends,
    findings: await takeFindings(explorer, results, trends.overview.columns, trends.trends),
    names: topics.map((k) => model.names?.[k] ?? ''),
    stability,
    sampled: isSampled(results),
    excerpted: excerpted.filter(Boolean).join(' '),
    words,
    uses: await mapPaced(wordIds, pacer, async (w) => usesOfWord(model, w)),
    map: await explorer.map(),
    typical: typical.map((cards) => cards.map(({ document, share }) => [places.get(document)!, share![1]])),
    pages,
    isCovered: pages.some(({ text }) => text.includes(BLOCK)),
    texts: plan.excerpts ? (isShortened ? 'starts' : 'whole') : 'none',
    similar: await mapPaced(indices(compared), pacer, async (place) =>
      (await similarDocuments(shares, place, { count: SIMILAR })).map(({ document }) => document),
    ),
  };
}

/** User text enters the page only as JSON with `<` escaped, so it cannot become markup. */
export async function reportHtml(results: Results, plan: ReportPlan, stability?: Stability): Promise<string> {
  const snapshot = await takeSnapshot(results, plan, stability);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="connect-src 'none'; img-src data:; form-action 'none'">
<link rel="icon" href="data:,">
<title>Topic model report</title>
<style>${page.style}</style>
</head>
<body>
<noscript>This report needs JavaScript. It works offline and sends nothing anywhere.</noscript>
<div id="report"></div>
<script type="application/json" id="data">${JSON.stringify(snapshot).replaceAll('<', '\\u003c')}</script>
<script>${page.script}</script>
<!-- The script above includes these packages.

${page.licenses}
-->
</body>
</html>
`;
}
