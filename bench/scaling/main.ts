// Times the paths that could be super-linear on a small and a ten times larger input, and then the refusals:
// npm run bench:scaling -- [GROUP...] [--only PATTERN] [--documents 5000] [--cli dist/cli.js]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type Case, CASES } from './cases.ts';
import { runCommand } from './command.ts';
import { type Inputs, makeInputs, once, writeInputs } from './inputs.ts';
import { timeRefusals } from './refusals.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', default: '' },
    documents: { type: 'string', default: '5000' },
    cli: { type: 'string', default: 'dist/cli.js' },
  },
});
const groups = [...Object.keys(CASES), 'refusals'];
if (!positionals.every((name) => groups.includes(name)))
  throw new Error(`The groups are ${groups.join(', ')}.`);
const wanted = positionals.length > 0 ? positionals : groups;

/** A larger vocabulary and colder caches come with ten times the input, so a linear job may pass 10 a little. */
const SUSPECT_RATIO = 15;
const REPEAT_MS = 200;
const TOPICS = 20;

const cli = resolve(values.cli);
const home = mkdtempSync(join(tmpdir(), 'webtopics-bench-'));
const documents = Number(values.documents);
const sizes = {
  small: once(() => makeInputs(documents, TOPICS)),
  documents: once(() => makeInputs(10 * documents, TOPICS)),
  topics: once(() => makeInputs(documents, 10 * TOPICS)),
};

/** The best of as many runs as fit in a moment, and a command's peak memory. */
async function time(work: Case[2], inputs: Inputs): Promise<{ ms: number; peak?: string }> {
  if (typeof work === 'string') {
    const folder = writeInputs(inputs, home);
    const start = performance.now();
    const { failed, message, megabytes } = runCommand(cli, work, folder);
    if (failed) throw new Error(`webtopics ${work}: ${message}`);
    return { ms: performance.now() - start, peak: megabytes.toFixed(0) };
  }
  let ms = Infinity;
  for (const end = performance.now() + REPEAT_MS; performance.now() < end;) {
    const start = performance.now();
    await work(inputs);
    ms = Math.min(ms, performance.now() - start);
  }
  return { ms };
}

try {
  const cases = wanted.flatMap((name) => CASES[name] ?? []).filter(([name]) => name.match(values.only));
  if (cases.length > 0) {
    console.log(`Small is ${documents} paragraphs of the Brown corpus, and ${TOPICS} topics.\n`);
    console.log(
      '| What | Ten times the | Small, ms | Large, ms | Ratio | Peak MB |\n|---|---|--:|--:|--:|--:|',
    );
  }
  for (const [name, grows, work] of cases) {
    // The first run loads and compiles, which would flatter the ratio.
    await time(work, await sizes.small());
    const small = await time(work, await sizes.small());
    const large = await time(work, await sizes[grows]());
    const ratio = large.ms / small.ms;
    const figures = [small.ms, large.ms, ratio].map((value) => value.toFixed(1)).join(' | ');
    const peaks = small.peak ? `${small.peak}, ${large.peak}` : '';
    console.log(`| ${name} | ${grows} | ${figures}${ratio > SUSPECT_RATIO ? ' (!)' : ''} | ${peaks} |`);
  }
  if (wanted.includes('refusals')) await timeRefusals(cli, home);
} finally {
  rmSync(home, { recursive: true });
}
