import {
  WORDING_OPTIONS,
  type WordingOptions,
  wordsByGroup,
  type WordsByGroup,
} from '../../analysis/wording/index.ts';
import { counted } from '../../core/units.ts';
import { wordingFigure } from '../../views/figures/wording.ts';
import type { FigureTable } from '../../views/figures/figure.ts';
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
  const { terminal, signal } = job;
  const options = await job.options<WordingOptions>(WORDING_OPTIONS);
  const { model, corpus, names, language, save } = await openFinding(job, path, flags);
  terminal.progress('Comparing words');
  const result = await wordsByGroup(model, corpus, flags.by, { ...options, signal });
  const { column, kind, topics, notes } = result;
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
  if (flags.json) return terminal.printJson({ names: model.names, ...result });

  // For all topics only the differences are listed. Chosen topics get every group, with its commonest words too.
  const isDetailed = options.topic !== undefined;
  const blocks = topics.map(({ topic, groups, series }) => [
    `Topic ${topic}  ${topicWords(model, topic, 8)}`,
    ...(series.length === 0 ? ['  No word sets a group apart.'] : []),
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
