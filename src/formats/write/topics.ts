import { outline } from '../../analysis/branches.ts';
import { indices } from '../../core/arrays.ts';
import { rounded, significant } from './chunks.ts';
import { BYTE_ORDER_MARK, csvRow } from './csv.ts';
import type { Results } from './results.ts';

const LISTED_WORDS = 20;
const RANKED_WORDS = 100;
/** Sievert and Shirley's readers named topics best at this mix of probability and lift. */
const DISTINCTIVE = 0.6;

export async function* topicsCsv({ model, corpus, signal }: Results): AsyncGenerator<string> {
  const { coherence, describeTopics } = await import('../../analysis/index.ts');
  const { byTopic } = await coherence(model, corpus, { signal });
  const descriptions = await describeTopics(model, { signal });
  const words = (topic: number, relevance: number) =>
    model
      .topWords(topic, { count: LISTED_WORDS, relevance })
      .filter(({ weight }) => weight > 0)
      .map(({ word }) => word)
      .join(', ');
  yield `${BYTE_ORDER_MARK}topic,name,share,top_words,distinctive_words,coherence,exclusivity,corpus_distance,agreement\r\n`;
  for (const k of indices(model.topics)) {
    const scores = [byTopic[k], descriptions[k].exclusivity, descriptions[k].corpusDistance];
    const cells = [k, model.names?.[k], rounded(model.topicSizes[k]), words(k, 1), words(k, DISTINCTIVE)];
    yield csvRow([...cells, ...scores.map((score) => rounded(score)), model.training.agreement?.[k]]);
  }
}

export function* topicWordsCsv({ model }: Results): Generator<string> {
  yield BYTE_ORDER_MARK + csvRow(['topic', 'rank', 'word', 'weight']);
  for (const k of indices(model.topics)) {
    const ranked = model.topWords(k, { count: RANKED_WORDS });
    yield ranked.map(({ word, weight }, rank) => csvRow([k, rank + 1, word, significant(weight)])).join('');
  }
}

/** A row for each branch and each topic, in the order of an outline. A row's `parent` is the `id` of its branch. */
export async function* treeCsv({ model, signal }: Results): AsyncGenerator<string> {
  const { topicTree } = await import('../../analysis/index.ts');
  const { branches } = await topicTree(model, { signal });
  // Spreadsheets would take 1.10 for a number, and 1-10 for a date.
  const idOf = (path: readonly number[]) => (path.length > 0 ? `b${path.join('.')}` : '');
  yield BYTE_ORDER_MARK + csvRow(['id', 'parent', 'level', 'topic', 'name', 'topics', 'share', 'words']);
  for (const { branch, path } of outline(branches)) {
    const { topics, size, words } = branch;
    const [topic, name] = topics.length === 1 ? [topics[0], model.names?.[topics[0]]] : [];
    const place = [idOf(path), idOf(path.slice(0, -1)), path.length];
    yield csvRow([...place, topic, name, topics.length, rounded(size), words.join(', ')]);
  }
}
