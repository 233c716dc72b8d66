import { sum } from '../../core/arrays.ts';
import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { indexWords } from '../../corpus/align.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { type Table, TERMS, TOKENS } from '../../engine/engine.ts';
import { createEncoder } from '../../text/encode.ts';
import type { Rule } from '../rules/rule.ts';
import type { SeedList } from '../seed-lists.ts';
import type { Workspace } from '../../engine/workspace.ts';

/** Pseudo-counts for each token of a seed. With more, a topic narrows to the documents that hold its very seeds. */
const SEED_WEIGHT = 0.2;
/** A topic's seed words together get at least this share of an average topic. */
const LEAST_SHARE = 0.02;

export interface Seeds {
  /** For each of the first topics, the ids of its seed words. */
  readonly ids: readonly (readonly number[])[];
  readonly notes: readonly string[];
}

/** The words that begin like a seed that ends in *, in any case. */
function wordsBeginning(seed: string, vocabulary: readonly string[]): number[] {
  const fold = (word: string) => word.normalize('NFKC').toLowerCase();
  const prefix = fold(seed.slice(0, -1));
  return prefix ? vocabulary.flatMap((word, w) => (fold(word).startsWith(prefix) ? w : [])) : [];
}

/** For each list, the ids of its words, as they are spelt or as the corpus would read them, and the words that match none. */
export async function matchSeeds(
  lists: readonly SeedList[],
  corpus: Pick<Corpus, 'vocabulary' | 'text'>,
): Promise<{ ids: number[]; unmatched: string[] }[]> {
  const index = indexWords(corpus.vocabulary);
  let encode: ReturnType<typeof createEncoder> | undefined;
  async function lookUp(word: string): Promise<ArrayLike<number> & Iterable<number>> {
    if (index.has(word)) return [index.get(word)!];
    if (word.endsWith('*')) return wordsBeginning(word, corpus.vocabulary);
    return (await (encode ??= createEncoder(corpus))([word])).corpus.words;
  }
  const matched = [];
  for (const { words } of lists) {
    const ids = new Set<number>();
    const unmatched: string[] = [];
    for (const word of words) {
      const matches = await lookUp(word);
      for (const match of matches) ids.add(match);
      if (matches.length === 0) unmatched.push(word);
    }
    matched.push({ ids: [...ids], unmatched });
  }
  return matched;
}

/** The seeds of a fit. A list that matches nothing is refused. */
export async function findSeeds(
  lists: readonly SeedList[],
  corpus: Pick<Corpus, 'vocabulary' | 'text'>,
): Promise<Seeds> {
  const matched = await matchSeeds(lists, corpus);
  for (const [k, { ids, unmatched }] of matched.entries()) {
    if (ids.length > 0 || unmatched.length === 0) continue;
    const message = say`None of topic ${k}'s seed words (${unmatched.join(', ')}) is in the vocabulary: no text has them, or they were removed. Choose others in ${option('seedWords')}.`;
    throw new WebtopicsError('invalid-option', message);
  }
  const unknown = matched.flatMap(({ unmatched }) => unmatched);
  return {
    ids: matched.map(({ ids }) => ids),
    notes:
      unknown.length > 0
        ? [`Seed words that the vocabulary lacks were left out: ${unknown.join(', ')}.`]
        : [],
  };
}

/**
 * V x K pseudo-counts that hold seed words in their topics and out of the others. They are added to the word table before
 * each pass, and the pass's sums are without them. `scale` is the whole corpus's size over the workspace's. `values` may
 * hold pseudo-counts of other words already.
 */
export function createAnchors(
  space: Workspace,
  { ids }: Pick<Seeds, 'ids'>,
  scale = 1,
  values = new Float32Array(space.words.rows * space.engine.topics),
): Table {
  const { engine, data } = space;
  const K = engine.topics;
  // Counts are floored at 0 after the addition, so this takes a seed word out of every other topic.
  for (const w of ids.flat()) values.fill(-1e30, w * K, (w + 1) * K);
  ids.forEach((words, k) => {
    // In proportion, so that the rare words that a * brings in do not lead the topic.
    const tokens = words.map((w) => Math.max(data.wordTerms[w * TERMS + TOKENS], 1));
    const weight = Math.max((LEAST_SHARE * data.tokens) / K / sum(tokens), SEED_WEIGHT);
    words.forEach((w, i) => (values[w * K + k] = scale * weight * tokens[i]));
  });
  const table = space.like(space.words);
  engine.write(table, values);
  return table;
}

export function anchored(rule: Rule, space: Pick<Workspace, 'engine' | 'words'>, anchors: Table): Rule {
  return {
    pass() {
      space.engine.blend({ out: space.words, a: 1, x: space.words, b: 1, y: anchors, floor: 0 });
      return rule.pass();
    },
    release: () => rule.release(),
  };
}
