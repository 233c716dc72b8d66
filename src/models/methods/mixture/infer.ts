import { sum } from '../../../core/arrays.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import type { FoldIn, OneTopicModel } from '../../method.ts';
import type { ModelData } from '../../model-types.ts';
import { backgroundTerms, classify, evenWords, type Mixture } from './steps.ts';

/** A fitted mixture, for new texts over the words `used`. */
function upload(space: Workspace, model: ModelData, used: Uint32Array): Mixture {
  const { engine } = space;
  const { topics: K, wordCounts, training } = model;
  const tokens = Float32Array.from(used, (w) => sum(wordCounts.subarray(w * K, (w + 1) * K)));
  const wordTerms = backgroundTerms(engine, tokens, space.priors.eta);
  // The workspace has summed only the priors of the words that occur.
  space.etaTotal = sum(model.eta);
  const sizes = space.like(space.alpha);
  // The weights hold their prior already. At this scale the kernel's own adds nothing to them.
  engine.write(
    sizes,
    model.topicWeights!.map((weight) => weight * 2 ** 30),
  );
  const background = training.settings.backgroundShare!;
  return { shares: space.like(space.documents), sizes, wordTerms, tokens: training.tokens, background };
}

function release({ engine }: Workspace, { shares, sizes, wordTerms }: Mixture): void {
  for (const table of [shares, sizes, wordTerms]) engine.release(table);
}

/** One pass gives the exact posterior. */
export function foldIn(space: Workspace, model: ModelData, used: Uint32Array): FoldIn {
  const { engine, matrix } = space;
  const mixture = upload(space, model, used);
  const [posterior, words] = [space.like(space.documents), evenWords(space)];
  const rule = {
    pass() {
      const total = classify(space, mixture, posterior);
      engine.sweep({ matrix, documents: posterior, words, documentSums: space.documents });
      return () => total.value;
    },
    release() {
      release(space, mixture);
      for (const table of [posterior, words]) engine.release(table);
    },
  };
  return { rule, passes: 1 };
}

export const scoreRest: OneTopicModel['scoreRest'] = async (space, model, used, whole) => {
  const mixture = upload(space, model, used);
  // P(the rest | the part) = P(the whole) / P(the part).
  const [ofWhole, ofPart] = [whole, space.matrix].map((matrix) =>
    classify(space, mixture, space.documents, matrix),
  );
  release(space, mixture);
  await space.engine.finish();
  return ofWhole.value - ofPart.value;
};
