// Times every public function and command on a small and a ten times larger input, and then the refusals:
// npm run bench:scaling -- [GROUP...] [--only PATTERN] [--documents 5000] [--cli dist/cli.js]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { checkChoice } from '../../src/core/checks.ts';
import { commands, Ended } from './commands.ts';
import { FUNCTIONS, untimed } from './functions.ts';
import { type Case, inputsOf, type Work } from './inputs.ts';
import { timeRefusals } from './refusals.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    documents: { type: 'string', default: '5000' },
    cli: { type: 'string', default: 'dist/cli.js' },
  },
});

/** A larger vocabulary and colder caches come with ten times the input, so a linear job may pass 10 a little. */
const SUSPECT_RATIO = 15;
const REPEAT_MS = 200;

/** The best of as many runs as fit in a moment. */
async function time(work: Work): Promise<{ ms: number; peak?: string }> {
  let [ms, peak]: [number, string?] = [Infinity];
  for (const end = performance.now() + REPEAT_MS; performance.now() < end;) {
    const start = performance.now();
    const result = await work();
    ms = Math.min(ms, performance.now() - start);
    if (result instanceof Ended) peak = result.megabytes.toFixed(0);
  }
  return { ms, peak };
}

const size = { documents: Number(values.documents), topics: 20 };
const small = inputsOf(size);
const larger = {
  documents: inputsOf({ ...size, documents: 10 * size.documents }),
  topics: inputsOf({ ...size, topics: 10 * size.topics }),
};
const shown = (ms: number) => ms.toFixed(ms < 10 ? 2 : 0);

async function timeCase({ name, grows, prepare }: Case): Promise<void> {
  const work = await prepare(small);
  if (grows === 'nothing') return console.log(`| ${name} | | ${shown((await time(work)).ms)} | | | |`);
  // The first run loads and compiles, which would flatter the ratio.
  await work();
  const before = await time(work);
  const after = await time(await prepare(larger[grows]));
  const ratio = after.ms / before.ms;
  const mark = ratio > SUSPECT_RATIO ? ' (!)' : '';
  const peaks = before.peak ? `${before.peak}, ${after.peak}` : '';
  console.log(
    `| ${name} | ${grows} | ${shown(before.ms)} | ${shown(after.ms)} | ${ratio.toFixed(1)}${mark} | ${peaks} |`,
  );
}

const missing = untimed();
if (missing.length > 0) throw new Error(`Add a case to functions.ts for ${missing.join(', ')}.`);
const [cli, home] = [resolve(values.cli), mkdtempSync(join(tmpdir(), 'webtopics-bench-'))];
try {
  const groups: Record<string, Case[]> = { ...FUNCTIONS, ...commands(cli, home) };
  const names = [...Object.keys(groups), 'refusals'];
  const wanted =
    positionals.length > 0 ? positionals.map((name) => checkChoice('A group', name, names)) : names;
  const cases = wanted.flatMap((name) => groups[name] ?? []).filter(({ name }) => name.match(values.only));
  if (cases.length > 0) {
    console.log(`Small is ${size.documents} paragraphs of the Brown corpus, and ${size.topics} topics.\n`);
    console.log(
      '| What | Ten times the | Small, ms | Large, ms | Ratio | Peak MB |\n|---|---|--:|--:|--:|--:|',
    );
  }
  for (const one of cases) await timeCase(one);
  if (wanted.includes('refusals')) await timeRefusals(cli, home);
} finally {
  rmSync(home, { recursive: true });
}
