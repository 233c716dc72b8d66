import { indices } from '../core/arrays.ts';
import { BLOCK_WIDTH } from '../engine/engine.ts';
import { type BackendChoice, withEngine } from '../engine/open.ts';
import { awkwardCorpus } from '../engine/parity/awkward-corpus.ts';
import { blockCases } from '../engine/parity/block-cases.ts';
import { kernelCases } from '../engine/parity/kernel-cases.ts';
import { compareKernels, KERNEL_TOLERANCE, type KernelError } from '../engine/parity/compare.ts';
import {
  compareSamplers,
  SAMPLER_TOLERANCE,
  type SamplerDeviation,
  samplerRequest,
} from './sampler-parity.ts';
import { type Scene, sceneRequest } from '../engine/parity/scene.ts';
import { sentenceCase, withSentences } from '../engine/parity/sentence-case.ts';

const TRIALS = 1000;

export interface Verdict {
  /** Whether both are within their bounds. */
  readonly ok: boolean;
  /** The kernel that is furthest from the reference. */
  readonly parity: KernelError;
  /** The sampler whose distribution is furthest from the reference's. */
  readonly samplers: SamplerDeviation;
}

/** Compares all of a backend's kernels with the reference, at each number of topics. */
export async function judgeBackend(
  choice: BackendChoice,
  topicCounts: readonly number[],
  signal?: AbortSignal,
): Promise<Verdict> {
  const lengths = [0, 1, 200, ...indices(140).map((d) => 1 + (d % 6))];
  const corpus = awkwardCorpus({ lengths, words: 220, fractional: true });
  const casesOf = async (scene: Scene) => [...kernelCases(scene), await sentenceCase(scene)];
  const [errors, deviations]: [KernelError[], SamplerDeviation[]] = [[], []];
  for (const topics of topicCounts) {
    await withEngine(choice, withSentences(sceneRequest(corpus, topics, signal)), async (engine) => {
      errors.push(...(await compareKernels(engine, corpus, { casesOf, signal })));
    });
    await withEngine(choice, samplerRequest(topics, TRIALS, signal), async (engine) => {
      deviations.push(...(await compareSamplers(engine, TRIALS)));
    });
  }
  await withEngine(choice, sceneRequest(corpus, BLOCK_WIDTH, signal), async (engine) => {
    errors.push(...(await compareKernels(engine, corpus, { casesOf: blockCases, signal })));
  });
  const parity = errors.reduce((worst, next) => (next.error > worst.error ? next : worst));
  const samplers = deviations.reduce((worst, next) => (next.deviation > worst.deviation ? next : worst));
  return {
    ok: parity.error <= KERNEL_TOLERANCE && samplers.deviation <= SAMPLER_TOLERANCE,
    parity,
    samplers,
  };
}
