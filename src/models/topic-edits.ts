// What merging and splitting share.
import type { ModelData, TopicEdit } from './model-types.ts';
import { methodOf } from './registry.ts';

/** The tensors that a model has from its method, each with its name and axes. */
export function ownTensors(model: ModelData) {
  return Object.entries(methodOf(model).tensors ?? {}).flatMap(([name, { axes }]) => {
    const tensor = model[name as keyof ModelData];
    return tensor instanceof Float32Array || tensor instanceof Uint16Array ? [{ name, axes, tensor }] : [];
  });
}

/** A model without its method's tensors on single tokens, which only a fit can give. */
export function withoutTokenTensors(model: ModelData): ModelData {
  const dropped = ownTensors(model).flatMap(({ name, axes }) => (axes.includes('tokens') ? [name] : []));
  return Object.fromEntries(Object.entries(model).filter(([name]) => !dropped.includes(name))) as ModelData;
}

/** A model's record after an edit that leaves `after` topics, without what held only for the fitted ones. */
export function recordEdit(
  { topics, training, state }: ModelData,
  kind: TopicEdit['kind'],
  after: number,
): Pick<ModelData, 'training' | 'state'> {
  const { agreement: _agreement, edits = [], ...course } = training;
  // An edited checkpoint can be continued, but no longer resumed with its options.
  const { fitOptions: _fit, textOptions: _text, fromHash: _hash, ...kept } = state ?? {};
  // A note that numbers topics could now point at others.
  const notes = course.notes.filter((note) => !/\btopics? \d/i.test(note));
  return {
    training: { ...course, notes, edits: [...edits, { kind, before: topics, after }] },
    ...(state && { state: kept }),
  };
}
