import { WORDING_OPTIONS, type WordingOptions, type WordsByGroup } from '../../analysis/wording/index.ts';
import { checkOptions } from '../../core/options.ts';
import { counted } from '../../core/units.ts';
import { wordingFigure, wordingName } from '../../views/figures/wording.ts';
import type { FigureTable } from '../../views/figures/figure.ts';
import { TrendFinder } from '../../views/trends.ts';
import { WordingFinder } from '../../views/wordings.ts';
import { type FindingFlags, openFinding } from '../findings.ts';
import type { Job } from '../job.ts';
import { topicWords } from '../terminal.ts';

function wordTable({ topics }: WordsByGroup, names: readonly string[]): FigureTable {
  const short = (share: number) => Number(share.toPrecision(4));
  const rows = topics.flatMap(({ topic, groups }) =>
    groups.flatMap(({ label, texts, words, distinctive }) =>
      Object.entries({ distinctive, common: words }).flatMap(([list, listed]) =>
        listed.map(({ word, weight, elsewhere, sources }, rank) => [
          topic,
          names[topic],
          label,
          texts,
          list,
          rank + 1,
          word,
          short(weight),
          short(elsewhere),
          sources,
        ]),
      ),
    ),
  );
  const columns = [
    'topic',
    'name',
    'group',
    'texts',
    'list',
    'rank',
    'word',
    'weight',
    'elsewhere',
    'sources',
  ];
  return { columns, rows };
}

const listOf = (words: readonly { word: string }[]) => words.map(({ word }) => word).join(', ');

export async function words(job: Job, path: string, flags: FindingFlags & { by: string }): Promise<void> {
  const { terminal } = job;
  const given = await job.options<Omit<WordingOptions, 'cluster'> & { cluster?: string | false }>(
    WORDING_OPTIONS,
  );
  const options = checkOptions('words', WORDING_OPTIONS, {
    ...given,
    cluster: given.cluster === false ? '' : given.cluster,
  });
  const { stored, model, names, language, save, warnOfEarlier } = await openFinding(job, path, flags);
  terminal.progress('Comparing words');
  const finder = new WordingFinder(stored.results, new TrendFinder(stored.results));
  const result = await finder.compare(flags.by, options);
  const { column, kind, cluster, topics, notes } = result;
  if (cluster !== undefined && options.cluster === undefined)
    terminal.note(
      `Texts with the same "${cluster}" count as one, since it seems to name their source. To count each text, add --no-cluster.`,
    );
  terminal.note(...notes);
  const differing = topics.filter(({ series }) => series.length > 0);
  await save(
    differing.map((wording) =>
      wordingFigure(wording, {
        topic: wording.topic,
        name: names[wording.topic],
        column,
        isOrdered: kind !== 'group',
        language,
      }),
    ),
    { [`words-by-${column}`]: wordTable(result, names) },
  );
  warnOfEarlier(
    topics.filter(({ series }) => series.length === 0).map(({ topic }) => wordingName(topic, column)),
  );
  if (flags.json) return terminal.printJson({ names: model.names, ...result });

  // For all topics only the differences are listed. Chosen topics get every group, with its commonest words too.
  const isDetailed = options.topic !== undefined;
  const blocks = topics.map(({ topic, groups, series }) => [
    `Topic ${topic}  ${topicWords(model, topic, 8)}`,
    ...(series.length === 0 ? ['  No word clearly sets a group apart.'] : []),
    ...groups.flatMap(({ label, texts, words: common, distinctive }) => {
      if (!isDetailed) return distinctive.length > 0 ? [`  ${label}: ${listOf(distinctive)}`] : [];
      return [
        `  ${label} (${counted(texts, 'text')})`,
        `    Commonest: ${listOf(common) || 'none'}`,
        ...(distinctive.length > 0 ? [`    Set apart by: ${listOf(distinctive)}`] : []),
      ];
    }),
  ]);
  await terminal.print(blocks.map((lines) => lines.join('\n')).join('\n\n'));
}
