import { counted } from '../../core/units.ts';
import { checkSearchOptions, type SearchOptions, searchTopics } from '../../analysis/index.ts';
import type { Job } from '../job.ts';
import { FITTING } from '../option-tables.ts';
import { items, number } from '../option-values.ts';
import { formatTable } from '../terminal.ts';

interface Flags {
  readonly topics: string;
  readonly seeds?: string;
  readonly model?: SearchOptions['model'];
  readonly json?: true;
}

export async function search(job: Job, paths: string[], flags: Flags): Promise<void> {
  const { terminal, signal } = job;
  const options: SearchOptions = {
    ...(await job.options<SearchOptions>(FITTING)),
    topics: items(flags.topics).map((item) => number(item, { flag: '--topics' })),
    seeds: flags.seeds === undefined ? undefined : number(flags.seeds, { flag: '--seeds' }),
    model: flags.model,
    signal,
    onProgress: ({ run, runs, topics, pass }) =>
      terminal.progress(`Fit ${run} of ${runs}: ${counted(topics, 'topic')}, pass ${pass}`, (run - 1) / runs),
  };
  checkSearchOptions(options);
  const textOptions = await job.textOptions();
  await job.find(paths);

  const result = await searchTopics((await job.corpus(textOptions)).corpus, options);
  if (flags.json) return terminal.printJson(result);
  const rows = result.curve.map(({ topics, perplexity, coherence, stability, verdict }) => [
    String(topics),
    perplexity.toFixed(1),
    coherence.toFixed(3),
    stability.toFixed(2),
    verdict,
  ]);
  const table = formatTable([['Topics', 'Perplexity', 'Coherence', 'Stability', 'Across seeds'], ...rows]);
  await terminal.print(`${table}\n\nRecommended: ${counted(result.recommended, 'topic')}. ${result.reason}`);
}
