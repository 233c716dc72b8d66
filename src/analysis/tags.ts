import { checkChoice, checkInteger, checkKeys, checkNumber, invalidOption } from '../core/checks.ts';
import { Pacer } from '../core/pacer.ts';
import type { Documents } from '../corpus/corpus.ts';
import { checkModel } from '../models/estimates.ts';
import type { TextModel } from '../models/model-types.ts';
import { isStrings } from '../text/settings.ts';
import { wordShares } from './document-topics.ts';

/** One of a text's main topics. */
export interface Tag {
  /** The topic's name or, without one, three of its words. */
  readonly name: string;
  /** From 0 to 1: its share of the words of the text that the model knows. */
  readonly share: number;
  /** The topics behind it. Topics of one name are one tag. */
  readonly topics: number[];
}

/** The options of `tagText` and `tagTexts`. */
export interface TagOptions {
  /** The most tags for a text; 3 by default. */
  readonly count?: number;
  /** The least share of a tag; 0.2 by default. */
  readonly minShare?: number;
  /** Whether topics without a name can be tags. By default, only if no topic has a name. */
  readonly unnamed?: boolean;
  readonly signal?: AbortSignal;
}

/** A tag must rest on more than one word. Words are shared among topics, so two seldom add up to 2. */
const MIN_TOKENS = 1.5;

/** For each model's `topicWord`: its topics' labels, which take a pass over the vocabulary each. */
const labels = /* @__PURE__ */ new WeakMap<Float32Array, string[]>();

function labelOf(model: TextModel, topic: number): string {
  const known = labels.get(model.topicWord) ?? [];
  labels.set(model.topicWord, known);
  const words = () => model.topWords(topic, { count: 3, relevance: 0.6 }).map(({ word }) => word);
  return (known[topic] ??= words().join(', '));
}

/** The topics of each possible tag, by its name; or by its number, for a topic without one. */
function possibleTags({ topics, names }: TextModel, unnamed?: boolean): Map<string | number, number[]> {
  if (names !== undefined && !(isStrings(names) && names.length === topics))
    throw invalidOption('names', 'one string for each topic', names);
  const takesUnnamed = checkChoice('unnamed', unnamed ?? !names?.some((name) => name.trim()), [true, false]);
  const tags = new Map<string | number, number[]>();
  for (let k = 0; k < topics; k++) {
    const name = names?.[k].trim();
    if (name || takesUnnamed) tags.set(name || k, [...(tags.get(name || k) ?? []), k]);
  }
  return tags;
}

/**
 * `tagText` for each of many texts, which is quicker than a call for each.
 *
 * @example
 * const tags = await tagTexts(model, texts.slice(0, 10), { count: 1 });
 */
export async function tagTexts(
  model: TextModel,
  texts: Documents,
  options: TagOptions = {},
): Promise<Tag[][]> {
  checkModel('The model', model);
  checkKeys('Tagging', options, ['count', 'minShare', 'unnamed', 'signal']);
  const count = checkInteger('count', options.count ?? 3, 0);
  const minShare = checkNumber('minShare', options.minShare ?? 0.2, 0, 1);
  const possible = [...possibleTags(model, options.unnamed)];
  const { signal } = options;
  const inference = await model.infer(texts, { signal });

  function tagsOf(d: number): Tag[] {
    const shares = wordShares(inference, d);
    const least = Math.max(minShare, MIN_TOKENS / inference.knownTokens[d]);
    return possible
      .map(([key, topics]) => ({ key, topics, share: topics.reduce((total, k) => total + shares[k], 0) }))
      .filter(({ share }) => share >= least)
      .toSorted((a, b) => b.share - a.share)
      .slice(0, count)
      .map(({ key, topics, share }) => ({
        name: typeof key === 'string' ? key : labelOf(model, key),
        share,
        topics: [...topics],
      }));
  }
  const tags: Tag[][] = [];
  await new Pacer(signal).each(inference.status.length, 1, (d) => tags.push(tagsOf(d)));
  return tags;
}

/**
 * A text's main topics by name, largest first. There are none where the model knows too few of its words, or no topic
 * stands out.
 *
 * @example
 * await tagText(model, 'Shares fell as the bank cut its forecast.'); // [{ name: 'Markets', share: 0.8, topics: [4] }]
 */
export async function tagText(model: TextModel, text: string, options?: TagOptions): Promise<Tag[]> {
  if (typeof text !== 'string') throw invalidOption('The text', 'a string', text);
  return (await tagTexts(model, [text], options))[0];
}
