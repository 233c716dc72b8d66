import { indices } from '../../core/arrays.ts';
import { checkInteger } from '../../core/checks.ts';
import { throwIfAborted, WebtopicsError } from '../../core/errors.ts';
import {
  checkOptions,
  choice,
  integer,
  type OptionsOf,
  type OptionTable,
  SIGNAL,
} from '../../core/options.ts';
import { Pacer } from '../../core/pacer.ts';
import type { Corpus } from '../../corpus/corpus.ts';
import type { Inference, ModelData, RankedWord } from '../../models/model-types.ts';
import type { BinLabel } from '../bins.ts';
import { type Period, PERIODS } from '../dates.ts';
import { CLUSTER } from '../effects/options.ts';
import { type PairedTexts, pairTexts } from '../paired-texts.ts';
import { compareWords, LEAST_UNITS, type WordUse } from './compare-words.ts';
import { groupTexts } from './groups.ts';
import { strayTokens } from './stray-tokens.ts';
import { divideTokens } from './topic-tokens.ts';

/** With fewer, even a word that one of two groups always uses, and the other never, may not pass the test. */
const ENOUGH_SOURCES = 30;

export const WORDING_OPTIONS = {
  topic: { type: integer(0), help: 'The one topic to describe', defaultText: 'all' },
  cluster: CLUSTER,
  period: {
    type: choice(PERIODS),
    help: 'For dates',
    defaultText: 'at most 25 periods, of about 25 texts or more',
  },
  count: { type: integer(1, 1000), help: 'The most words in each list', default: 10 },
  signal: SIGNAL,
} satisfies OptionTable;

/** The options of `wordsByGroup`. */
export type WordingOptions = OptionsOf<typeof WORDING_OPTIONS>;

/** A word as one group uses it in a topic. */
export interface GroupWord extends RankedWord {
  /** P(word | topic) in all other groups together. `weight` is shrunk towards it. */
  readonly elsewhere: number;
  /** The group's texts, or clusters, that use the word in this topic. */
  readonly sources: number;
}

/** How one group words one topic. */
export interface GroupWording extends BinLabel {
  /** All its texts, and their tokens of this topic. */
  readonly texts: number;
  readonly tokens: number;
  /** Its likeliest words for the topic. */
  readonly words: GroupWord[];
  /** The words that it clearly uses more than the other groups, the most telling first. Often none. */
  readonly distinctive: GroupWord[];
}

/** How each group words one topic. */
export interface TopicWording {
  readonly topic: number;
  /** In the order of time, of size or of the labels. */
  readonly groups: GroupWording[];
  /** For a chart: the first distinctive words, with their unshrunk share of the topic in each group that has enough of it. */
  readonly series: { readonly word: string; readonly rates: (number | null)[] }[];
}

/** What `wordsByGroup` gives. */
export interface WordsByGroup {
  readonly column: string;
  readonly kind: 'date' | 'number' | 'group';
  readonly period?: Period;
  readonly cluster?: string;
  readonly topics: TopicWording[];
  /** Texts without a value, or with too few words that the model knows. */
  readonly leftOut: number;
  readonly notes: string[];
}

/**
 * Returns `wordsByGroup` for these texts, whose tokens are divided among the topics once for all its calls. `speakers`
 * is a milder guard than `cluster`, for a column that is only a guess: a word mostly from one of its values is dropped.
 */
export function openWordings(texts: PairedTexts) {
  const { model, corpus } = texts;
  let divided: Awaited<ReturnType<typeof divideTokens>> | undefined;
  const spell = ({ word, weight, elsewhere, units }: WordUse): GroupWord => ({
    word: model.vocabulary[word],
    weight,
    elsewhere,
    sources: units,
  });

  return async (column: string, options: WordingOptions = {}, speakers?: string): Promise<WordsByGroup> => {
    const { topic, cluster, period, count, signal } = checkOptions('wordsByGroup', WORDING_OPTIONS, options);
    if (topic !== undefined) checkInteger('topic', topic, 0, model.topics - 1);
    throwIfAborted(signal);
    const pacer = new Pacer(signal);
    const { groups, units, small, clusters, notes, ...found } = await groupTexts(
      texts,
      column,
      { period, cluster, speakers },
      pacer,
    );
    if (groups.length < 2) {
      const cause = `The texts with words fall into ${groups.length === 0 ? 'no' : 'only one'} group of "${column}", so there is nothing to compare.`;
      throw new WebtopicsError('invalid-input', [cause, ...notes].join(' '));
    }
    const { tokensOf, ids } = (divided ??= await divideTokens(model, corpus, pacer));
    const strays = await strayTokens(corpus, ids, model.vocabulary.length, units, pacer);
    const topics: TopicWording[] = [];
    for (const k of topic === undefined ? indices(model.topics) : [topic]) {
      const limits = { count, topics: model.topics, strays };
      const compared = await compareWords(await tokensOf(k, pacer), units, limits, pacer);
      topics.push({
        topic: k,
        groups: compared.groups.map(({ tokens, common, distinctive }, g) => ({
          ...groups[g],
          tokens,
          words: common.map(spell),
          distinctive: distinctive.map(spell),
        })),
        series: compared.series.map(({ word, rates }) => ({ word: model.vocabulary[word], rates })),
      });
    }
    const sources = cluster === undefined ? 'texts' : `values of "${cluster}"`;
    if (small > 0)
      notes.push(
        `${small} of the ${groups.length} groups ${small > 1 ? 'have' : 'has'} fewer than ${LEAST_UNITS} ${sources}, too few to tell a group’s words from their own.`,
      );
    if (clusters !== undefined && clusters < ENOUGH_SOURCES && small < groups.length)
      notes.push(
        `With only ${clusters} ${sources}, chance can hardly be ruled out for any word, so finding none does not show that the groups word a topic alike.`,
      );
    return { column, ...found, ...(cluster !== undefined && { cluster }), topics, notes };
  };
}

/**
 * How each group, period or range of a metadata column words each topic. `documents` is the model's own corpus, or the
 * result of `model.infer`.
 *
 * @example
 * const { topics } = await wordsByGroup(model, corpus, 'party', { cluster: 'speaker' });
 */
export async function wordsByGroup(
  model: ModelData,
  documents: Corpus | Inference,
  column: string,
  options: WordingOptions = {},
): Promise<WordsByGroup> {
  const { signal } = checkOptions('wordsByGroup', WORDING_OPTIONS, options);
  return openWordings(await pairTexts(model, documents, new Pacer(signal)))(column, options);
}
