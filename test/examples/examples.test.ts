import { execFileSync } from 'node:child_process';
import { copyFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, inject, test } from 'vitest';

const ROOT = resolve(import.meta.dirname, '../..');

/** Runs an example beside the installed package. */
function run(name) {
  const copy = join(inject('app'), `example-${name}`);
  copyFileSync(join(ROOT, 'examples', name), copy);
  const env = { ...process.env, NODE_PATH: join(ROOT, 'node_modules') };
  return execFileSync(process.execPath, [copy], { env, encoding: 'utf8' }).trimEnd().split('\n');
}

test('the bars example draws the five rows and the five columns', () => {
  const lines = run('bars.mjs')
    .slice(-5)
    .map((line) => line.split('  '));
  const drawn = lines[0].map((_, k) => lines.map((line) => line[k]).join(''));
  const bar = (holds) => Array.from({ length: 25 }, (_, pixel) => (holds(pixel) ? '█' : '·')).join('');
  const bars = [0, 1, 2, 3, 4].flatMap((n) => [bar((p) => p % 5 === n), bar((p) => Math.floor(p / 5) === n)]);
  expect(drawn.map((image) => image.replaceAll('▓', '█')).toSorted()).toEqual(bars.toSorted());
});

test('the speeches example finds readable topics, each in its time', () => {
  const topics = run('speeches.mjs').slice(3);
  expect(topics).toHaveLength(20);
  expect(topics).toContainEqual(expect.stringMatching(/ 18\d0–\d+ .*\b(gold|silver|currency|banks)\b/));
  expect(topics).toContainEqual(expect.stringMatching(/ (199|20\d)0–\d+ .*\b(children|jobs|health care)\b/));
});
