import { planSearch, type Search } from '../../analysis/index.ts';
import { SERIES_METHODS } from '../../analysis/series.ts';
import { checkOptions, choice, type Option, type OptionTable } from '../../core/options.ts';
import { counted } from '../../core/units.ts';
import { appliesTo, FIT_OPTIONS, type FitOptions } from '../../models/fit-options.ts';
import { METHODS } from '../../models/registry.ts';
import { TEXT_OPTIONS, type TextOptions } from '../../text/options.ts';
import { checkFigureFolder, writeFigures } from '../figures.ts';
import { parseNumber, splitItems } from '../flags.ts';
import type { Job } from '../job.ts';
import { formatTable } from '../terminal.ts';

interface Flags {
  readonly topics: string;
  readonly seeds?: string;
  readonly out?: string;
  readonly json?: true;
}

const isOfSearch = (name: string) =>
  !['topics', 'sortTopics', 'replace'].includes(name) &&
  SERIES_METHODS.some((method) => appliesTo(method, name));

/** A search continues no model, so the clause on `from` that may end a default is left out. */
const withoutFrom = (option: Option): Option => ({
  ...option,
  defaultText: option.defaultText?.replace(/[,;] [^,;]*`from`$/, ''),
});

const OPTIONS: OptionTable = {
  ...FIT_OPTIONS,
  model: {
    ...FIT_OPTIONS.model,
    type: choice([...new Set(SERIES_METHODS.map((name) => METHODS[name].kind))]),
  },
  method: { ...FIT_OPTIONS.method, type: choice(SERIES_METHODS) },
};

/** The options of a fit, for the methods that a search can use. */
export const SEARCH_OPTIONS: OptionTable = Object.fromEntries(
  Object.entries(OPTIONS).flatMap(([name, option]) =>
    isOfSearch(name) ? [[name, withoutFrom(option)]] : [],
  ),
);

export async function search(job: Job, paths: string[], flags: Flags): Promise<void> {
  const { terminal, signal } = job;
  const fit = await job.options<FitOptions>(SEARCH_OPTIONS);
  const topics = splitItems(flags.topics).map((item) => parseNumber(item, { name: 'topics' }));
  const seeds = flags.seeds === undefined ? undefined : parseNumber(flags.seeds, { name: 'seeds' });
  checkOptions('A search', SEARCH_OPTIONS, fit);
  planSearch({ ...fit, topics, seeds, onProgress: undefined });
  const text = await job.options<TextOptions>(TEXT_OPTIONS);
  checkOptions('A search', TEXT_OPTIONS, text);
  await job.find(paths);
  if (flags.out !== undefined) checkFigureFolder(job, flags.out);

  const project = await job.project({ text, fit: { ...fit, topics: topics[0] } });
  const result = await project.searchTopics({
    topics,
    seeds,
    signal,
    onProgress: ({ run, runs, topics: count, pass }) =>
      terminal.progress(`Fit ${run} of ${runs}: ${counted(count, 'topic')}, pass ${pass}`, (run - 1) / runs),
  });
  await (flags.json ? terminal.printJson(result) : terminal.print(describeSearch(result)));
  if (flags.out === undefined) return;
  const { SEARCH_MEASURES, searchFigure } = await import('../../views/figures/search.ts');
  const figures = SEARCH_MEASURES.map((measure) => searchFigure(measure, result.curve, result.recommended));
  terminal.note(`Wrote ${(await writeFigures(job, flags.out, figures)).join(', ')}.`);
}

function describeSearch(result: Search): string {
  const rows = result.curve.map(
    ({ topics: count, perplexity, unblendedPerplexity, coherence, stability, verdict }) => [
      String(count),
      perplexity.toFixed(1),
      unblendedPerplexity!.toFixed(1),
      coherence.toFixed(3),
      stability.toFixed(2),
      verdict,
    ],
  );
  const table = formatTable([
    ['Topics', 'Perplexity', 'Unblended', 'Coherence', 'Stability', 'Across seeds'],
    ...rows,
  ]);
  return `${table}\n\nRecommended: ${counted(result.recommended, 'topic')}. ${result.reason}`;
}
