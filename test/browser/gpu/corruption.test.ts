import { expect, test } from 'vitest';
import { indices } from '../../../src/core/arrays.ts';
import { Pacer } from '../../../src/core/pacer.ts';
import { BLOCK_WIDTH } from '../../../src/engine/engine.ts';
import { withEngine } from '../../../src/engine/open.ts';
import { awkwardCorpus } from '../../../src/engine/parity/awkward-corpus.ts';
import { blockCases } from '../../../src/engine/parity/block-cases.ts';
import { createScene, sceneRequest } from '../../../src/engine/parity/scene.ts';
import { fit as fitModel, fitLda, fitRatm } from '../../../src/models/index.ts';
import { altered, sharedDevice } from './devices.ts';

const shared = await sharedDevice(true);

/** A word in 140 documents, so that partial sums are merged, with one sentence in each document. */
function sampleWithSentences() {
  const corpus = awkwardCorpus({ lengths: indices(140).map((d) => 1 + (d % 4)), words: 20 });
  const sentences = indices(140).map((d) =>
    indices(corpus.offsets[d + 1] - corpus.offsets[d]).flatMap((j) => {
      const i = corpus.offsets[d] + j;
      return Array(corpus.counts[i]).fill(corpus.words[i]);
    }),
  );
  let end = 0;
  const sequence = {
    tokens: Uint32Array.from(sentences.flat()),
    sentenceOffsets: Uint32Array.from([0, ...sentences.map(({ length }) => (end += length))]),
    documentOffsets: Uint32Array.from(indices(141)),
  };
  return { ...corpus, sequence };
}

const corpus = sampleWithSentences();
const OPTIONS = { topics: 3, warmStart: 2, maxPasses: 3, backend: 'webgpu' } as const;
/** Stands in for a fit with blocks, which would be too large for a software adapter. */
const sweepInBlocks = ({ device }) =>
  withEngine({ backend: 'webgpu', device }, sceneRequest(corpus, BLOCK_WIDTH), async (engine) => {
    const [sweep] = await blockCases(await createScene(engine, corpus, new Pacer()));
    sweep.run();
    await engine.finish();
    return { training: { backend: engine.backend } };
  });
const FITS = {
  cvb0: (options) => fitLda(corpus, { ...OPTIONS, ...options }),
  vb: (options) => fitLda(corpus, { ...OPTIONS, method: 'vb', ...options }),
  gibbs: (options) => fitLda(corpus, { ...OPTIONS, method: 'gibbs', ...options }),
  online: (options) => fitLda(corpus, { ...OPTIONS, method: 'online', batchSize: 70, ...options }),
  mixture: (options) => fitModel(corpus, { ...OPTIONS, model: 'mixture', ...options }),
  plsa: (options) => fitModel(corpus, { ...OPTIONS, model: 'plsa', ...options }),
  blocks: sweepInBlocks,
  ratm: (options) => fitRatm(corpus, { ...OPTIONS, ...options }),
};
const FAULTS = { doubled: 'bitcast<u32>(2 * bitcast<f32>(bits))', zeroed: '0', NaN: '0x7fc00000' };
const TOTALS = 'totals';
/** Each shader, a fit that uses it, and the binding of its output. */
const OUTPUTS = [
  ['blend', 'cvb0', 0],
  ['reduce-columns', 'cvb0', 0],
  ['temper', 'cvb0', 0],
  ['temper-sums', 'cvb0', 0],
  ['weigh-blocks', 'blocks', 0],
  ['weigh-blocks', 'blocks', TOTALS],
  ['sweep-blocks', 'blocks', 1],
  ['normalise', 'plsa', 0],
  ['sweep-product', 'cvb0', 1],
  ['sweep-product', 'cvb0', TOTALS],
  ['sweep-leave-one-out', 'cvb0', 1],
  ['sweep-leave-one-out', 'cvb0', 2],
  ['merge', 'cvb0', 1],
  ['exp-digamma', 'vb', 0],
  ['dirichlet-terms', 'vb', TOTALS],
  ['draw-log-gammas', 'gibbs', 0],
  ['exp-columns', 'gibbs', 0],
  ['sample-tokens', 'gibbs', 3],
  ['retype-counts', 'gibbs', 0],
  ['attend-shares', 'ratm', 0],
  ['attend-forward', 'ratm', 5],
  ['attend-backward', 'ratm', 6],
  ['attend-sums', 'ratm', 2],
  ['attend-priors', 'ratm', 2],
  ['score-documents', 'mixture', 1],
  ['softmax', 'mixture', 0],
  ['softmax', 'mixture', TOTALS],
] as const;

const spoilers = Object.fromEntries(
  Object.entries(FAULTS).map(([fault, value]) => {
    const code = `@group(0) @binding(0) var<storage, read_write> words: array<u32>;
      @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) lane: u32) {
        for (var i = lane; i < min(arrayLength(&words), 8192); i += 64) { let bits = words[i]; words[i] = ${value}; }
      }`;
    const compute = { module: shared.createShaderModule({ code }) };
    return [fault, shared.createComputePipeline({ layout: 'auto', compute })];
  }),
);

/** A device that spoils one buffer after each dispatch of a shader, while `isActive` says so. */
function faulty(shader: string, binding: number | typeof TOTALS, fault: string, isActive = () => true) {
  const descriptors = new WeakMap();
  const shadersRun = new Set();
  function watchedPass(pass) {
    const groups = [];
    let label;
    return altered(pass, {
      setPipeline: (pipeline) => (({ label } = pipeline), pass.setPipeline(pipeline)),
      setBindGroup: (index, group, ...rest) => (
        (groups[index] = group),
        pass.setBindGroup(index, group, ...rest)
      ),
      dispatchWorkgroups(count) {
        pass.dispatchWorkgroups(count);
        shadersRun.add(label);
        if (label !== shader || !isActive()) return;
        const [group, index] = binding === TOTALS ? [0, 1] : [1, binding];
        const { resource } = descriptors.get(groups[group]).entries[index];
        const layout = spoilers[fault].getBindGroupLayout(0);
        pass.setPipeline(spoilers[fault]);
        pass.setBindGroup(0, shared.createBindGroup({ layout, entries: [{ binding: 0, resource }] }));
        pass.dispatchWorkgroups(1);
      },
    });
  }
  const device = altered(shared, {
    createBindGroup(descriptor) {
      const group = shared.createBindGroup(descriptor);
      descriptors.set(group, descriptor);
      return group;
    },
    createCommandEncoder() {
      const encoder = shared.createCommandEncoder();
      return altered(encoder, { beginComputePass: () => watchedPass(encoder.beginComputePass()) });
    },
  });
  return { device, shadersRun };
}

const BLAMES_DEVICE = {
  code: 'device-fault',
  message: expect.stringMatching(/gave a wrong result.*lies with the device or its driver/),
};

test('sound fits pass their checks, and the list below has every shader', async () => {
  const { device, shadersRun } = faulty('none', 0, 'zeroed');
  for (const fit of Object.values(FITS)) expect((await fit({ device })).training.backend).toBe('webgpu');
  const files = Object.keys(import.meta.glob('../../../shaders/*.wgsl')).map(
    (path) => /([\w-]+)\.wgsl/.exec(path)[1],
  );
  expect(shadersRun).toEqual(new Set(files));
  expect(new Set(OUTPUTS.map(([shader]) => shader))).toEqual(shadersRun);
});

test.each(OUTPUTS)('a wrong %s fails a fit by %s (output %s)', async (shader, method, binding) => {
  for (const fault of Object.keys(FAULTS)) {
    const onProgress = ({ model, stage }) => stage === 'fit' && model().then(() => expect.unreachable());
    const { device } = faulty(shader, binding, fault);
    await expect(FITS[method]({ device }), fault).rejects.toMatchObject(BLAMES_DEVICE);
    if (fault === 'doubled')
      await expect(FITS[method]({ device, onProgress })).rejects.toMatchObject(BLAMES_DEVICE);
  }
});

test('under auto the fit ends on the CPU, as if it had started there, and says why', async () => {
  const { device } = faulty('sweep-product', 1, 'doubled');
  const model = await FITS.cvb0({ device, backend: 'auto' });
  expect(model.training.notes).toEqual([expect.stringMatching(/done on the CPU.*gave a wrong result/)]);
  expect(model.topicWord).toEqual((await FITS.cvb0({ backend: 'wasm' })).topicWord);
});

test.each([
  ['sweep-product', 'cvb0', 1],
  ['sweep-leave-one-out', 'cvb0', 1],
  ['merge', 'cvb0', 1],
  ['sweep-product', 'online', 1],
  ['retype-counts', 'gibbs', 0],
  ['sample-tokens', 'gibbs', 3],
  ['sweep-leave-one-out', 'ratm', 1],
  ['softmax', 'mixture', 0],
  ['weigh-blocks', 'blocks', 0],
  ['sweep-blocks', 'blocks', 1],
  ['temper', 'cvb0', 0],
] as const)('a %s that goes wrong only after its test fails a fit by %s', async (shader, method, binding) => {
  for (const fault of Object.keys(FAULTS)) {
    let isActive = false;
    const { device } = faulty(shader, binding, fault, () => isActive);
    await FITS[method]({ device });
    isActive = true;
    await expect(FITS[method]({ device }), fault).rejects.toMatchObject(BLAMES_DEVICE);
  }
});

test('inference on a faulty device is refused too', async () => {
  const model = await FITS.cvb0({ backend: 'wasm' });
  const { device } = faulty('sweep-leave-one-out', 1, 'doubled');
  await expect(model.infer(corpus, { device })).rejects.toMatchObject(BLAMES_DEVICE);
});
