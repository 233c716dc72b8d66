import { expect, test, vi } from 'vitest';
import { checkDevice, formatDeviceReport } from '../../src/diagnostics/index.ts';
import { compareKernels, relativeError } from '../../src/engine/parity/compare.ts';
import { compareSamplers, SAMPLER_TOLERANCE } from '../../src/diagnostics/sampler-parity.ts';
import { createReferenceEngine } from '../../src/engine/reference/index.ts';
import { isSoftware } from '../../src/engine/webgpu/adapter.ts';
import { awkward } from '../support/kernel-parity.ts';

async function checkWith(adapter) {
  vi.stubGlobal('navigator', { gpu: { requestAdapter: async () => adapter } });
  try {
    return await checkDevice({ threads: 1 });
  } finally {
    vi.unstubAllGlobals();
  }
}

test('having no adapter is no failure, and the report names the remedy', async () => {
  const report = await checkWith(null);
  expect(report).toMatchObject({ ok: true, adapter: null, automatic: 'wasm' });
  expect(report.backends[1].benchmark.milliseconds).toBeGreaterThan(0);
  expect(formatDeviceReport(report)).toMatch(/webgpu: not available\n.*npm install webgpu\S*\nwasm: ok/);
});

test('an adapter that fails is reported, and the other backend still checked', async () => {
  const requestDevice = () => Promise.reject(new Error('driver is broken'));
  const report = await checkWith({
    info: { vendor: 'acme' },
    features: new Set(),
    limits: new Proxy({}, { get: () => 256 }),
    requestDevice,
  });
  expect(report.backends.map(({ ok }) => ok)).toEqual([false, true]);
  expect(report.ok).toBe(false);
  expect(formatDeviceReport(report)).toMatch(/acme \(hardware\)[^]*webgpu: FAILED\n.*driver is broken/);
});

test('a bad option and an abort are errors', async () => {
  await expect(checkDevice({ threads: 0 })).rejects.toMatchObject({ code: 'invalid-option' });
  await expect(checkDevice({ signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ code: 'aborted' });
});

test('the comparison names a kernel that is wrong in one entry, and one whose total is wrong', async () => {
  const right = createReferenceEngine({ topics: 5 });
  const wrong = {
    ...right,
    expDigamma(task) {
      const total = right.expDigamma(task);
      task.out.values[7] += 0.001;
      return total;
    },
    dirichletTerms: (task) => ({ value: right.dirichletTerms(task).value * 1.01 }),
  };
  const flagged = (await compareKernels(wrong, awkward())).filter(({ error }) => error > 1e-4);
  expect(flagged.map(({ kernel }) => kernel)).toEqual(
    Array(8).fill(expect.stringMatching(/exp-digamma|Dirichlet/)),
  );
});

test('the comparison by distribution tells biased samplers from sound ones', async () => {
  const right = createReferenceEngine({ topics: 7 });
  // The largest shape sets the scale of the draws, so changing it too would hide the bias.
  const scaled = (table, factor) => ({
    ...table,
    values: table.values.map((value) => (value < 1e6 ? factor * value : value)),
  });
  const flagged = async (factor) => {
    const engine = {
      ...right,
      drawTopics: (task) =>
        right.drawTopics({ ...task, key: task.key + 100, terms: scaled(task.terms, factor) }),
      sampleTokens: (task) =>
        right.sampleTokens({ ...task, key: task.key + 100, alpha: scaled(task.alpha, factor) }),
    };
    return (await compareSamplers(engine, 6000)).map(({ deviation }) => deviation > SAMPLER_TOLERANCE);
  };
  expect(await flagged(1)).toEqual([false, false]);
  expect(await flagged(1.5)).toEqual([true, true]);
});

test('NaN is as wrong as can be, and zeros equal zeros', () => {
  expect([relativeError([NaN], [1]), relativeError([1], [0]), relativeError([0], [0])]).toEqual([1, 1, 0]);
});

test.each([
  [{ isFallbackAdapter: true }, true],
  [{ description: 'llvmpipe (LLVM 15.0.6, 256 bits)' }, true],
  [{ vendor: 'google', architecture: 'swiftshader' }, true],
  [{ description: 'Microsoft Basic Render Driver' }, true],
  [{ vendor: 'nvidia', architecture: 'hopper' }, false],
])('%o is software: %s', (info, software) => expect(isSoftware({ info })).toBe(software));
