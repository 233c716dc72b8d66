import { WebtopicsError } from '../../core/errors.ts';
import { indexWords } from '../../corpus/align.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import { type Table, TERMS, TOKENS } from '../../engine/engine.ts';
import { createEncoder } from '../../text/encode.ts';
import type { Rule } from '../rules/rule.ts';
import type { Workspace } from '../../engine/workspace.ts';

/** A topic's seed words together weigh at least this share of an average topic. */
const LEAST_SHARE = 0.1;

export interface Seeds {
  /** For each of the first topics, the ids of its seed words. */
  readonly ids: readonly (readonly number[])[];
  readonly notes: readonly string[];
}

/** Finds seed words as they are spelt, or else as the corpus's text settings would have them. */
export async function findSeeds(
  lists: readonly (readonly string[])[],
  corpus: Pick<Corpus, 'vocabulary' | 'text'>,
): Promise<Seeds> {
  const index = indexWords(corpus.vocabulary);
  let encode: ReturnType<typeof createEncoder> | undefined;
  const [ids, unknown]: [number[][], string[]] = [[], []];
  for (const [k, list] of lists.entries()) {
    const found = new Set<number>();
    for (const word of list) {
      const id = index.get(word);
      const matches =
        id === undefined ? (await (encode ??= createEncoder(corpus))([word])).corpus.words : [id];
      for (const match of matches) found.add(match);
      if (matches.length === 0) unknown.push(word);
    }
    if (list.length > 0 && found.size === 0) {
      const message = `None of topic ${k}'s seed words (${list.join(', ')}) is in the vocabulary. Choose words that are.`;
      throw new WebtopicsError('invalid-option', message);
    }
    ids.push([...found]);
  }
  return {
    ids,
    notes:
      unknown.length > 0
        ? [`Seed words that the vocabulary lacks were left out: ${unknown.join(', ')}.`]
        : [],
  };
}

/**
 * V x K pseudo-counts that hold seed words in their topics and out of the others. They are added to the word table before
 * each pass, and the pass's sums are without them. `scale` is the whole corpus's size over the workspace's.
 */
export function createAnchors(space: Workspace, { ids }: Seeds, scale = 1): Table {
  const { engine, data } = space;
  const K = engine.topics;
  const values = new Float32Array(space.words.rows * K);
  // Counts are floored at 0 after the addition, so this takes a seed word out of every other topic.
  for (const w of ids.flat()) values.fill(-1e30, w * K, (w + 1) * K);
  ids.forEach((words, k) => {
    const least = (LEAST_SHARE * data.tokens) / K / words.length;
    for (const w of words) values[w * K + k] = scale * Math.max(data.wordTerms[w * TERMS + TOKENS], least);
  });
  const table = space.like(space.words);
  engine.write(table, values);
  return table;
}

export function anchored(rule: Rule, space: Workspace, anchors: Table): Rule {
  return {
    pass() {
      space.mix(space.words, 1, anchors, 1);
      return rule.pass();
    },
    release: () => rule.release(),
  };
}
