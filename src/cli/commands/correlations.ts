import { CORRELATION_OPTIONS } from '../../analysis/correlations/index.ts';
import { linkTable, NETWORK_NAME, networkFigure } from '../../views/figures/network.ts';
import { findLinks } from '../../views/links.ts';
import { TrendFinder } from '../../views/trends.ts';
import { type FindingFlags, noteOnSource, openFinding } from '../findings.ts';
import type { Job } from '../job.ts';
import { formatTable } from '../terminal.ts';

const SHOWN = { together: 30, apart: 10 };

export async function correlations(job: Job, path: string, flags: FindingFlags): Promise<void> {
  const { terminal } = job;
  const { cluster: given } = await job.options<{ cluster?: string | false }>(CORRELATION_OPTIONS);
  const {
    stored: { results },
    model,
    names,
    language,
    save,
    warnOfEarlier,
  } = await openFinding(job, path, flags);
  const result = await findLinks(results, new TrendFinder(results), given === false ? '' : given);
  const { links, matrix, notes, whyNone, cluster } = result;
  terminal.note(...notes, ...(given === undefined && !whyNone ? noteOnSource(cluster) : []));
  const hasNetwork = links.some(({ correlation }) => correlation > 0);
  if (!whyNone)
    await save(hasNetwork ? [networkFigure(links, { names, cluster, language })] : [], {
      correlations: linkTable(links, names),
    });
  if (!hasNetwork) warnOfEarlier([NETWORK_NAME]);
  if (flags.json) {
    const K = model.topics;
    const rows =
      matrix &&
      names.map((_, k) => Array.from(matrix.subarray(k * K, (k + 1) * K), (r) => Number(r.toFixed(4))));
    return terminal.printJson({ names: model.names, ...result, matrix: rows });
  }
  if (links.length === 0)
    return terminal.print(
      whyNone ?? 'No two topics clearly occur together, or apart, more than independent topics would.',
    );
  const together = links.filter(({ correlation }) => correlation > 0);
  const shown = [...together.slice(0, SHOWN.together), ...links.slice(together.length).slice(-SHOWN.apart)];
  if (shown.length < links.length)
    terminal.note(`These are ${shown.length} of ${links.length} links. --out and --json give them all.`);
  const rows = shown.map(({ topics, correlation, low, high, ratio }) => [
    correlation.toFixed(2),
    `${low.toFixed(2)} to ${high.toFixed(2)}`,
    ratio.toFixed(2),
    topics.map((k) => `${k} (${names[k]})`).join(' and '),
  ]);
  await terminal.print(formatTable([['Correlation', '95% interval', 'Ratio', 'Topics'], ...rows]));
}
