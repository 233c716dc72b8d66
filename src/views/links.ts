import { topicCorrelations } from '../analysis/correlations/index.ts';
import type { Results } from '../formats/write/results.ts';
import type { TrendFinder } from './trends.ts';

/** `topicCorrelations` as the views and the command ask it. A source of '' is none, and without one a likely column is chosen. */
export async function findLinks({ model, corpus, signal }: Results, trends: TrendFinder, source?: string) {
  const cluster = (source ?? (await trends.likelySource([], {}, signal))) || undefined;
  return { ...(await topicCorrelations(model, corpus, { cluster, signal })), cluster };
}
