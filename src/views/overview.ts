import { coherence, type ColumnSummary, describeTopics, prevalenceColumns } from '../analysis/index.ts';
import { dendrogramOf } from '../analysis/topic-tree.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import { isSampled, type Results } from '../formats/write/results.ts';
import { checkResults } from '../formats/write/rows.ts';
import { cardColumns } from './card-columns.ts';
import type { Overview, TopicRow } from './data.ts';
import { describeMethods, describeSubset } from './methods.ts';
import { brief } from './display.ts';

const knownColumns = new WeakMap<Corpus, ColumnSummary[]>();

/** A corpus's columns, which are read once for the overview and the cards. */
export async function columnsOf({ corpus, signal }: Results): Promise<ColumnSummary[]> {
  if (!knownColumns.has(corpus)) knownColumns.set(corpus, await prevalenceColumns(corpus, { signal }));
  return knownColumns.get(corpus)!;
}

/** What the views need before the reader chooses anything. A report does not name the user's own stop words. */
export async function describeFit(
  results: Results,
  { namesStopWords = true, where = results.source?.where } = {},
): Promise<Overview> {
  const { model, corpus, signal } = results;
  await checkResults(results);
  const descriptions = await describeTopics(model, { signal });
  const scores = await coherence(model, corpus, { signal });
  const topics: TopicRow[] = [];
  await new Pacer(signal).each(model.topics, 1, (k) => {
    const words = model.topWords(k).map(({ word }) => word);
    const agreement = model.training.agreement?.[k];
    topics.push({ ...descriptions[k], words, coherence: brief(scores.byTopic[k]), agreement });
  });
  const columns = await columnsOf(results);
  return {
    kind: model.kind,
    topics,
    tree: (await dendrogramOf(model, new Pacer(signal))).map((node) => ({
      ...node,
      size: brief(node.size, 7),
    })),
    documents: documentCount(corpus),
    cut: corpus.passages !== undefined,
    language: corpus.text?.languages[0],
    columns,
    heads: cardColumns(columns),
    history: model.training.history,
    notes: model.training.notes,
    methods:
      `${describeSubset(where)} ${describeMethods(model, corpus, scores.mean, isSampled(results), namesStopWords)}`.trim(),
    meanAttention: model.meanAttention && Array.from(model.meanAttention, (share) => brief(share)),
  };
}
