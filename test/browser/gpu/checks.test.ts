import { expect, onTestFinished, test } from 'vitest';
import { indices } from '../../../src/core/arrays.ts';
import { awkwardCorpus } from '../../../src/engine/parity/awkward-corpus.ts';
import { sceneRequest, tableOf } from '../../../src/engine/parity/scene.ts';
import { createWebGpuEngine } from '../../../src/engine/webgpu/index.ts';
import { fitLda, fitPlsa, perplexity } from '../../../src/models/index.ts';
import { altered, sharedDevice, withLimits } from './devices.ts';

const shared = await sharedDevice(true);
/** More rows on each axis than the self-test's corpus has. */
const corpus = awkwardCorpus({ lengths: indices(300).map((d) => 2 + (d % 7)), words: 400 });
const OPTIONS = { topics: 4, warmStart: 2, maxPasses: 3, backend: 'webgpu' } as const;
const FITS = {
  cvb0: (options) => fitLda(corpus, { ...OPTIONS, ...options }),
  plsa: (options) => fitPlsa(corpus, { ...OPTIONS, ...options }),
  vb: (options) => fitLda(corpus, { ...OPTIONS, method: 'vb', ...options }),
  gibbs: (options) => fitLda(corpus, { ...OPTIONS, method: 'gibbs', ...options }),
  online: (options) => fitLda(corpus, { ...OPTIONS, method: 'online', batchSize: 50, ...options }),
};
const faultOf = (evidence: string) => ({ code: 'device-fault', message: expect.stringContaining(evidence) });

/** A device whose compiler changes a piece of these shaders. */
function miscompiling(shaders: RegExp, from: string | RegExp, to: string): GPUDevice {
  return altered(shared, {
    createShaderModule: ({ label, code }) =>
      shared.createShaderModule({ label, code: shaders.test(label) ? code.replace(from, to) : code }),
  });
}

/** A device that doubles the first float of what it reads back, whenever `isActive` says so. */
function misreading(isActive: () => boolean): GPUDevice {
  return altered(shared, {
    createBuffer(descriptor) {
      const buffer = shared.createBuffer(descriptor);
      const mapped = buffer.getMappedRange.bind(buffer);
      buffer.getMappedRange = (...range) => {
        const bytes = mapped(...range).slice(0);
        if (isActive()) new Float32Array(bytes)[0] = 2 * new Float32Array(bytes)[0] + 1;
        return bytes;
      };
      return buffer;
    },
  });
}

const UNIFORMS = /fn uniforms\([^}]*\}/;
test.each(
  ['draw-log-gammas', 'sample-tokens'].flatMap((shader) =>
    ['vec4f(1e-7)', 'vec4f(0.5)', '(vec4f(randomBits(place)) + 0.5) * 0x1p-33'].map((value) => [
      shader,
      value,
    ]),
  ),
)('%s with the random numbers %s fails its test', async (shader, value) => {
  const broken = `fn uniforms(place: vec4u) -> vec4f { return ${value}; }`;
  const device = miscompiling(new RegExp(shader), UNIFORMS, broken);
  const name = shader === 'sample-tokens' ? 'sample tokens, unequal weights' : 'draw topics, shape';
  await expect(FITS.gibbs({ device })).rejects.toMatchObject(faultOf(name));
});

const STORED = 'max(weights, vec4f(MIN_WEIGHT))';
const FLOORED = `select(${STORED}, vec4f(MIN_WEIGHT), row >= 200)`;
test.each([
  ['normalise', 'plsa', /normalise/, STORED, FLOORED],
  ['expDigamma', 'vb', /exp-digamma/, STORED, FLOORED],
  ['blend', 'cvb0', /blend/, /= (max\(given.a.*);/, '= select($1, vec4f(), at >= 200);'],
  // The first blend has no momentum.
  ['blend', 'cvb0', /blend/, 'given.b * y', 'select(given.b, 0, at >= 200) * y'],
  [
    'columnSums',
    'cvb0',
    /reduce-columns/,
    'return table[at];',
    'return select(table[at], vec4f(), at >= 200);',
  ],
])(
  '%s that is wrong only from row 200 on fails a fit by %s (%#)',
  async (kernel, method, shader, from, to) => {
    const fit = FITS[method]({ device: miscompiling(shader, from, to), warmStart: 10 });
    await expect(fit).rejects.toMatchObject(faultOf(`"${kernel}" on the job's data`));
  },
);

test('the last row of every piece is checked', async () => {
  // Pieces of 256 rows, of which only the first has a row 255.
  const faulty = miscompiling(/normalise/, STORED, `select(${STORED}, vec4f(MIN_WEIGHT), row == 255)`);
  const device = withLimits(faulty, { maxStorageBufferBindingSize: 256 * 64 });
  await expect(FITS.plsa({ device })).rejects.toMatchObject(faultOf('"normalise"'));
});

test.each([
  ['vb', { eta: 1e-6, alpha: 1e-6, maxPasses: 10 }],
  ['online', { eta: 1e-5, maxPasses: 2 }],
  ['plsa', { topics: 33, maxPasses: 70, tolerance: 0 }],
])('a sound fit by %s with %o passes', async (method, options) => {
  expect((await FITS[method]({ device: shared, ...options })).training.backend).toBe('webgpu');
});

test('a fault that a progress callback catches still fails the fit', async () => {
  let isActive = false;
  const caught = [];
  async function onProgress({ stage, pass, topWords }) {
    if (stage !== 'fit' || pass !== 3) return;
    // The first read of the table also checks its column sums, which would fail first.
    await topWords();
    isActive = true;
    await topWords().catch(({ code }) => caught.push(code));
    isActive = false;
  }
  const fit = FITS.cvb0({ device: misreading(() => isActive), onProgress });
  await expect(fit).rejects.toMatchObject(faultOf('tokens for a word'));
  expect(caught).toEqual(['device-fault']);
});

test('an online update, and one that is resumed, check their word table', async () => {
  const other = awkwardCorpus({ lengths: Array(100).fill(9), words: 400 });
  const from = await fitLda(other, { ...OPTIONS, method: 'online', backend: 'wasm' });
  const update = { method: 'online', batchSize: 50, maxPasses: 2, backend: 'webgpu', from } as const;
  let resume;
  const keep = async ({ stage, model }) => void (resume ??= stage === 'fit' ? await model() : undefined);
  await fitLda(corpus, { ...update, device: shared, onProgress: keep });
  await fitLda(corpus, { resume, backend: 'webgpu', device: shared });
  for (const options of [update, { resume, backend: 'webgpu' }]) {
    let isActive = false;
    const onProgress = ({ stage, pass }) => void (isActive = stage === 'fit' && pass === 2);
    const fit = fitLda(corpus, { ...options, device: misreading(() => isActive), onProgress });
    await expect(fit).rejects.toMatchObject(faultOf('tokens for a word'));
  }
});

test('perplexity, which reads no table, checks its first sweep', async () => {
  const model = await FITS.cvb0({ backend: 'wasm' });
  const long = awkwardCorpus({ lengths: Array(300).fill(12), words: 400 });
  const onCpu = await perplexity(model, long, { backend: 'wasm' });
  expect((await perplexity(model, long, { device: shared })) / onCpu).toBeCloseTo(1, 3);
  const device = miscompiling(/sweep/, /(sums\[([^\]]+)\] = )([^;]*);/g, '$1select($3, vec4f(), $2 >= 200);');
  await expect(perplexity(model, long, { device, backend: 'webgpu' })).rejects.toMatchObject(
    faultOf('tokens for a document'),
  );
});

test('rows keep the sums that they had when they were blended or read', async () => {
  const engine = createWebGpuEngine(sceneRequest(corpus, 2), shared);
  onTestFinished(() => engine.dispose());
  const [x, out] = [tableOf(engine, 'words', 3, (w, k) => w - k), engine.table('words', 3)];
  engine.blend({ out, a: 2, x, b: 0, y: x, floor: 0 });
  const before = engine.read(x);
  engine.write(x, Float32Array.of(7, 8), 2);
  expect([...(await before)]).toEqual([0, -1, 1, 0, 2, 1]);
  expect([...(await engine.read(out))].map(Math.abs)).toEqual([0, 0, 2, 0, 4, 2]);
  expect([...(await engine.read(x))]).toEqual([0, -1, 1, 0, 7, 8]);
});
