import { createRandom } from '../../core/random.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { eachDocument, type SparseCounts } from '../../corpus/counts.ts';
import type { Pacer } from '../../core/pacer.ts';
import { invalidCorpus } from '../../corpus/validate.ts';
import type { Model } from '../model-types.ts';
import { samplerRule } from '../rules/sampler.ts';
import type { Run } from '../run.ts';
import type { Workspace } from '../../engine/workspace.ts';

/** Tokens are numbered in 32 bits, at two bytes each. */
const MAX_TOKENS = 1e9;

/** The tokens of counts that are to be sampled. `why` names what needs them whole. */
export async function countWholeTokens(source: SparseCounts, why: string, pacer: Pacer): Promise<number> {
  const { offsets, counts } = source;
  let tokens = 0;
  await eachDocument(source, pacer, (d) => {
    for (let i = offsets[d]; i < offsets[d + 1]; tokens += counts[i++]) {
      if (Number.isInteger(counts[i])) continue;
      throw invalidCorpus(
        `${why} needs whole counts, but document ${d} has ${counts[i]}. Round them, or do without.`,
      );
    }
  });
  if (tokens > MAX_TOKENS)
    throw invalidCorpus(`${why} takes at most ${MAX_TOKENS} tokens, but there are ${tokens}.`);
  return tokens;
}

/** The sampler's tokens lie in the order of the non-zeros. This puts them in reading order, where that is known. */
async function inReadingOrder(
  topics: Uint16Array,
  order: readonly number[],
  corpus: Corpus,
  pacer: Pacer,
): Promise<Uint16Array> {
  const { offsets, words, counts, sequence } = corpus;
  const numbers = new Uint16Array(order.length);
  order.forEach((old, k) => (numbers[old] = k));
  const result = new Uint16Array(topics.length);
  const nextToken = new Uint32Array(corpus.vocabulary.length);
  let end = 0;
  await eachDocument(corpus, pacer, (d) => {
    const start = end;
    for (let i = offsets[d]; i < offsets[d + 1]; end += counts[i++]) nextToken[words[i]] = end;
    for (let t = start; t < end; t++)
      result[t] = numbers[topics[sequence ? nextToken[sequence.tokens[t]]++ : t]];
  });
  return result;
}

export async function fitGibbs(run: Run, space: Workspace, corpus: Corpus): Promise<Model> {
  const { engine } = space;
  const { maxPasses, seed, burnIn = Math.floor(maxPasses / 4) } = run.settings;
  run.recorded.burnIn = burnIn;
  const assignments = await engine.assignments(space.matrix, corpus);
  const rule = samplerRule(space, assignments, burnIn, createRandom(seed, 'gibbs'));
  // A sampler never settles, so it runs every sweep.
  const outcome = await run.passes('fit', space, rule, { maxPasses, tolerance: 0 });
  const topics = await engine.readAssignments(assignments);
  engine.release(assignments);
  run.fields = async (order) => ({ tokenTopics: await inReadingOrder(topics, order, corpus, run.pacer) });
  return run.model(space, outcome);
}
