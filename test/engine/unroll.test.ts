import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unrollLoops } from '../../src/engine/webgpu/unroll.ts';

const BOUNDS = { HELD: 2, UNROLL: 2, SLOTS: 2, CLUSTER_STEPS: 2 };
const shaders = readdirSync('shaders', { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.wgsl'),
);

test('nested loops over constants are written out, and others are left', () => {
  const source = `  for (var i = 0u; i < HELD; i++) {
    for (var u = 0u; u < ONE; u++) {
      a(i, u);
    }
  }
  for (var t = 0u; t < TEAMS; t++) {
    b(t);
  }`;
  const turn = (i) => `{ const i = ${i}u; { const u = 0u; a(i, u); } }`;
  expect(unrollLoops(source, { HELD: 2, ONE: 1 }).replace(/\s+/g, ' ')).toBe(
    `${turn(0)} ${turn(1)} for (var t = 0u; t < TEAMS; t++) { b(t); }`,
  );
});

test('no shader keeps a loop over the arrays that should stay in registers', () => {
  const loop = new RegExp(`for \\(.*< (${Object.keys(BOUNDS).join('|')})\\b`);
  const sources = shaders.map((name) => readFileSync(`shaders/${name}`, 'utf8'));
  expect(sources.filter((source) => loop.test(source)).length).toBeGreaterThan(10);
  expect(shaders.filter((_, i) => loop.test(unrollLoops(sources[i], BOUNDS)))).toEqual([]);
});
