// Starts only have to find the topics roughly, so on a large corpus each works on its own part of the tokens.
import type { Pacer } from '../../core/pacer.ts';
import type { Random } from '../../core/random.ts';
import { CountsBuilder, documentCount, eachDocument } from '../../corpus/counts.ts';
import { type Tallied, tally } from '../../engine/row-terms.ts';
import { TERMS } from '../../engine/engine.ts';

/** Tokens of the average document that show its topics well enough. */
const DOCUMENT_TOKENS = 130;
/** Tokens for each topic: long documents are thinned no further than the first, and any are sampled down to the second. */
const TOPIC_TOKENS = { least: 10_000, most: 100_000 };
/** Keeping more than this share saves too little to repay the copy. */
const WORTHWHILE = 0.5;

/** The shares to keep: of the documents, and of each kept document's tokens. */
export interface Thinning {
  readonly documents: number;
  readonly tokens: number;
}

/** Undefined where the starts should have the whole corpus. */
export function planThinning({ counts, tokens }: Tallied, topics: number): Thinning | undefined {
  const wanted = Math.max(DOCUMENT_TOKENS * documentCount(counts), TOPIC_TOKENS.least * topics);
  const ofTokens = Math.min(wanted / tokens, 1);
  const ofDocuments = Math.min((TOPIC_TOKENS.most * topics) / (ofTokens * tokens), 1);
  // Weights far above 1 are not tokens, and the work goes by the non-zeros.
  const isWorthwhile = ofTokens * ofDocuments * tokens < WORTHWHILE * counts.words.length;
  return isWorthwhile ? { documents: ofDocuments, tokens: ofTokens } : undefined;
}

/** Takes documents at random, and of each one's tokens every so many, from a random place on. */
export async function thin(data: Tallied, shares: Thinning, random: Random, pacer: Pacer): Promise<Tallied> {
  const { offsets, words, counts } = data.counts;
  const builder = new CountsBuilder(
    Math.min(words.length, Math.ceil(shares.tokens * data.tokens) + offsets.length),
  );
  await eachDocument(data.counts, pacer, (d) => {
    if (random() >= shares.documents) return;
    let owed = random();
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      owed += counts[i] * shares.tokens;
      if (owed < 1) continue;
      builder.add(words[i], Math.floor(owed));
      owed -= Math.floor(owed);
    }
    builder.endDocument();
  });
  return tally(builder.build(), data.wordTerms.length / TERMS, pacer);
}
