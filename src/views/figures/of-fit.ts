import { usualBranches } from '../../analysis/branches.ts';
import { WebtopicsError } from '../../core/errors.ts';
import type { Results } from '../../formats/write/results.ts';
import { inputTexts } from '../../formats/write/rows.ts';
import { arrangeBranches, mapTopics } from '../branch-colours.ts';
import { FitExplorer } from '../explorer.ts';
import { describeFit } from '../overview.ts';
import { convergenceFigure } from './convergence.ts';
import type { Figure } from './figure.ts';
import { mapFigure } from './map.ts';
import { attentionFigure, sentenceTopicsFigure } from './sentences.ts';
import { topicWordsFigure } from './topic-words.ts';

export interface FigureChoice {
  /** The topics whose words are drawn. */
  readonly topics: readonly number[];
  readonly relevance: number;
  /** The position of a document whose sentences are drawn. */
  readonly document?: number;
}

/** The figures of the views Topic, Map, Sentences and Methods, as they are when the views first open. */
export async function figuresOfFit(
  results: Results,
  { topics, relevance, document }: FigureChoice,
): Promise<Figure[]> {
  const { model, corpus, source } = results;
  const { topics: rows, tree, history, language, meanAttention } = await describeFit(results);
  let text: string | undefined;
  const explorer = new FitExplorer(results, () => text);
  const nameOf = (k: number) => model.names?.[k] || rows[k].words.slice(0, 3).join(', ');
  const { coloured } = arrangeBranches(tree, usualBranches(model.topics));
  const figures = [mapFigure(mapTopics(await explorer.map(), rows, coloured, nameOf), { language })];
  if (history.length > 0) figures.push(convergenceFigure(history));
  for (const topic of topics) {
    const bars = await explorer.words(topic);
    figures.push(
      topicWordsFigure({ topic, name: nameOf(topic), size: rows[topic].size, bars, relevance, language }),
    );
  }
  if (document === undefined) return figures;

  let position = 0;
  for await (const row of source ? inputTexts(results) : [])
    if (position++ === (corpus.passages?.sources[document] ?? document)) text = row.text;
  const page = await (await explorer.reader()).page(document, 0, Infinity);
  if (!meanAttention || !page.sentences?.length || page.shares.length === 0)
    throw new WebtopicsError('invalid-option', `${corpus.ids[document]} has no sentence with topics.`);
  return [
    ...figures,
    sentenceTopicsFigure(page, nameOf, language),
    attentionFigure(page, meanAttention.length),
  ];
}
