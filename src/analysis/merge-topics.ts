import { indices } from '../core/arrays.ts';
import { checkInteger, invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import { checkOptions, custom, integer, type OptionsOf, type OptionTable, SIGNAL } from '../core/options.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { checkModel } from '../models/estimates.ts';
import { type Groups, joinTopics } from '../models/join-topics.ts';
import type { Model, ModelData } from '../models/model-types.ts';
import { createModel, modelData } from '../models/model.ts';
import { withRowsOf } from '../models/with-rows.ts';
import { topicTree } from './topic-tree.ts';

export const MERGE_OPTIONS = {
  topics: { type: integer(1), help: 'Cuts the tree of topics, to leave this many' },
  groups: {
    type: custom<Groups>(
      'number lists',
      'lists of topic numbers, such as [[3, 7], [1, 4, 9]]',
      (lists) =>
        Array.isArray(lists) &&
        Array.from(lists).every((list) => Array.isArray(list) && Array.from(list).every(Number.isInteger)),
    ),
    help: 'The topics to join, a list of their numbers for each new topic',
    flag: 'join',
  },
  corpus: {
    type: custom<Corpus>('code', 'a corpus', (corpus) => corpus?.offsets !== undefined),
    help: "Documents whose topics are inferred by the merged model, and take the place of the model's own",
  },
  signal: SIGNAL,
} satisfies OptionTable;

/** The options of `mergeTopics`. Give either `topics` or `groups`. */
export type MergeOptions = OptionsOf<typeof MERGE_OPTIONS>;

/** Every topic's group, in the order of each group's lowest number. A topic that is not listed stays alone. */
function completeGroups(chosen: Groups, K: number): Groups {
  const listed = new Set<number>();
  for (const topic of chosen.flat()) {
    if (topic < 0 || topic >= K)
      throw invalidOption(say`Each topic in ${option('groups')}`, `from 0 to ${K - 1}`, topic);
    if (listed.has(topic))
      throw new WebtopicsError(
        'invalid-option',
        say`Topic ${topic} is in ${option('groups')} twice. List it once.`,
      );
    listed.add(topic);
  }
  const short = chosen.length === 0 ? [] : chosen.find((group) => group.length < 2);
  if (short)
    throw invalidOption(say`Each list in ${option('groups')}`, 'of two topics or more', `[${short.join()}]`);
  const alone = indices(K).flatMap((k) => (listed.has(k) ? [] : [[k]]));
  return [...chosen.map((group) => group.toSorted((a, b) => a - b)), ...alone].toSorted(
    (a, b) => a[0] - b[0],
  );
}

/** Refuses a merge that this model does not allow, without doing any of its work. */
export function checkMerge(model: ModelData, options: MergeOptions): MergeOptions {
  checkModel('model', model);
  const checked = checkOptions('mergeTopics', MERGE_OPTIONS, options);
  const { topics, groups } = checked;
  if ((topics === undefined) === (groups === undefined))
    throw new WebtopicsError(
      'invalid-option',
      say`Give either ${option('topics')}, to cut the tree at that number, or ${option('groups')}, to join chosen topics.`,
    );
  if (model.topics === 1)
    throw new WebtopicsError('invalid-option', 'The model has one topic, so there is nothing to merge.');
  if (groups) completeGroups(groups, model.topics);
  else checkInteger('topics', topics, 1, model.topics - 1);
  return checked;
}

/** The merged model, and the topics that each of its own was made of. */
export async function mergeWithGroups(
  model: ModelData,
  options: MergeOptions,
): Promise<{ model: Model; groups: Groups }> {
  const { topics, groups: chosen, corpus, signal } = checkMerge(model, options);
  const pacer = new Pacer(signal);
  const groups = chosen
    ? completeGroups(chosen, model.topics)
    : (await topicTree(model, { branches: topics, signal })).branches.map((branch) => branch.topics);
  const merged = createModel(
    await joinTopics(modelData(model as Model), groups, chosen ? 'merge' : 'cut', pacer),
  );
  return { model: corpus ? await withRowsOf(merged, corpus, signal) : merged, groups };
}

/**
 * A model with fewer topics: those in each of `groups` are joined, or the tree is cut at `topics`.
 *
 * @example
 * const joined = await mergeTopics(model, { groups: [[3, 7]] });
 * const broad = await mergeTopics(model, { topics: 4, corpus });
 */
export async function mergeTopics(model: ModelData, options: MergeOptions): Promise<Model> {
  return (await mergeWithGroups(model, options)).model;
}
