import { indices } from '../../core/arrays.ts';
import type { Model } from '../../models/model-types.ts';
import { hasPriors, methodOf } from '../../models/registry.ts';
import { listRounded, rounded, significant } from './chunks.ts';
import { ownColumns } from './documents.ts';
import type { Pieces } from './results.ts';
import { inputTexts, outcomes } from './rows.ts';

const TOP_WORDS = 20;

/** A model's training and its topics, as plain JSON. */
export function modelSummary(model: Model, count = TOP_WORDS) {
  const topics = indices(model.topics).map((topic) => ({
    topic,
    ...(model.names?.[topic] && { name: model.names[topic] }),
    share: rounded(model.topicSizes[topic]),
    ...(hasPriors(methodOf(model)) && { alpha: significant(model.alpha[topic]) }),
    words: model
      .topWords(topic, { count })
      .map(({ word, weight }) => ({ word, weight: significant(weight) })),
  }));
  return { kind: model.kind, words: model.vocabulary.length, training: model.training, topics };
}

/** The summary, and then one input text a line. */
export async function* resultsJson(model: Model, pieces: Pieces): AsyncGenerator<string> {
  yield `${JSON.stringify(modelSummary(model)).slice(0, -1)},"documents":[`;
  let separator = '\n';
  for await (const piece of pieces) {
    const [own, outcomeOf] = [ownColumns(piece, true), outcomes(piece)];
    for await (const row of inputTexts(piece)) {
      const { shares, tokens, unknownTokens, duplicateOf, ...outcome } = outcomeOf(row.start, row.end, row);
      const document = {
        id: row.id,
        row: Object.fromEntries(own.cells(row).map((cell, c) => [own.names[c], cell ?? null])),
        ...outcome,
        ...(duplicateOf !== null && { duplicateOf }),
        ...(piece.corpus.passages && { passages: row.end - row.start }),
        tokens: rounded(tokens),
        ...(piece.inference && { unknownTokens: rounded(unknownTokens) }),
      };
      yield `${separator}${JSON.stringify(document).slice(0, -1)},"shares":[${listRounded(shares).slice(1)}]}`;
      separator = ',\n';
    }
  }
  yield '\n]}\n';
}
