// What a report may hold. It is a page to pass on, so it is made of a copy of the results that has nothing more.
import { type Message, option, say } from '../../core/messages.ts';
import { checkOptions } from '../../core/options.ts';
import { counted } from '../../core/units.ts';
import { choices } from '../../formats/read/context.ts';
import { REPORT_OPTIONS } from '../../formats/write/report-options.ts';
import type { Results } from '../../formats/write/results.ts';
import { checkResults } from '../../formats/write/rows.ts';
import { createModel, modelData } from '../../models/model.ts';
import { type ColumnPlan, type ColumnUse, planColumns, rowsForCards, rowsForCharts } from './columns.ts';
import { idsForReport } from './ids.ts';
import { BLOCK, createRedactor, type Redactor } from './removed-words.ts';

/** What a report holds of the user's data. */
export interface ReportContents {
  /** Every column but those of the text and the ids. */
  readonly columns: readonly { readonly name: string; readonly use: ColumnUse }[];
  /** The same in sentences, for the report's maker. */
  readonly messages: readonly Message[];
}

export interface ReportPlan extends ColumnPlan {
  readonly excerpts: boolean;
  readonly ids: readonly string[];
  readonly areRowNumbers: boolean;
  readonly idColumn?: string;
  readonly redactor: Redactor;
}

export async function planReport(results: Results): Promise<ReportPlan> {
  const options = checkOptions('reportFile', REPORT_OPTIONS, results.report ?? {});
  await checkResults(results);
  const columns = await planColumns(results, options);
  return {
    ...columns,
    ...idsForReport(results, (name) => columns.uses.get(name) === 'full'),
    idColumn: results.source?.idColumn,
    excerpts: options.excerpts,
    redactor: await createRedactor(results, options),
  };
}

/** The column of ids is shown as the ids, so it is not left out. */
function columnsOf({ uses, idColumn, areRowNumbers }: ReportPlan): ReportContents['columns'] {
  const all = Array.from(uses, ([name, use]) => ({ name, use }));
  return all.filter(({ name, use }) => use !== 'none' || name !== idColumn || areRowNumbers);
}

export function describeContents(plan: ReportPlan): ReportContents {
  const { excerpts, areRowNumbers, redactor } = plan;
  const columns = columnsOf(plan);
  const [full, charts, none] = (['full', 'charts', 'none'] as const).map((wanted) =>
    choices(columns.filter(({ use }) => use === wanted).map(({ name }) => name)),
  );
  const ids = areRowNumbers ? 'row numbers in place of their ids' : 'their ids';
  const messages = [
    excerpts
      ? say`report.html holds the topics' words, and excerpts of the texts with ${ids}. To leave the excerpts out, use ${option('excerpts', false)}.`
      : say`report.html holds the topics' words, and lists typical texts by ${ids}, without excerpts.`,
    full && say`It shows each listed text's ${full}.`,
    charts && say`Its charts summarise the texts by ${charts}.`,
    none && say`It leaves out the values of ${none}. To show a column, add it to ${option('reportColumns')}.`,
    redactor.count > 0 &&
      say`It covers the ${counted(redactor.count, 'word')} that you removed; the model file has them.`,
  ];
  return { columns, messages: messages.filter((message) => Array.isArray(message)) };
}

/** The same for the report's readers, without the names of what it leaves out. */
export function noteForReaders(plan: ReportPlan): string {
  const { excerpts, redactor } = plan;
  const hidden = columnsOf(plan).filter(({ use }) => use === 'none').length;
  return [
    excerpts
      ? `In the excerpts, ${BLOCK} covers contact details${redactor.count > 0 ? ' and the words that were removed from the analysis' : ''}.`
      : 'This report holds no excerpts of the texts.',
    hidden > 0 && `It leaves out ${counted(hidden, 'column')} of the data.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** A word that was removed after the fit is still in its topics. Each gets a number, so that the words stay distinct. */
function withoutRemovedWords(results: Results, redactor: Redactor): Results {
  const { model, corpus } = results;
  const notes = model.training.notes.map((note) =>
    note.replace(/(?<=^Seed words[^:]*: ).*/s, (words) => redactor.words(words)),
  );
  const { settings } = model.training;
  const seedWords = settings.seedWords?.map((list) => list.map((word) => redactor.words(word)));
  const training = { ...model.training, notes, settings: { ...settings, ...(seedWords && { seedWords }) } };
  let covered = 0;
  const vocabulary = model.vocabulary.map((word) =>
    redactor.words(word) === word ? word : `[removed ${++covered}]`,
  );
  if (covered === 0) return { ...results, model: { ...model, training } };
  const renamed = new Map(model.vocabulary.map((word, w) => [word, vocabulary[w]]));
  return {
    ...results,
    model: createModel({ ...modelData(model), training, vocabulary }),
    corpus: { ...corpus, vocabulary: corpus.vocabulary.map((word) => renamed.get(word) ?? word) },
  };
}

/** The results as the report's charts see them, and as its cards of excerpts do. */
export async function shareableResults(
  results: Results,
  plan: ReportPlan,
): Promise<{ charts: Results; cards: Results }> {
  const { redactor, ids } = plan;
  const { model, corpus, signal, sampled, whole } =
    redactor.count > 0 ? withoutRemovedWords(results, redactor) : results;
  const { metadata, comparison } = await rowsForCharts(results, plan, redactor);
  const common = { model, signal, sampled, whole };
  return {
    charts: { ...common, corpus: { ...corpus, ids, metadata }, comparison },
    cards: { ...common, corpus: { ...corpus, ids, metadata: rowsForCards(corpus, plan) } },
  };
}
