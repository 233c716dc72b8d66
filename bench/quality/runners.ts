// Every fit runs in a process of its own, on counts left in a scratch folder, so that ours pays its whole start-up.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { corpusFromCounts } from '../../src/corpus/from-counts.ts';
import { fitLda, type LdaOptions } from '../../src/models/index.ts';

export interface Fit {
  readonly seconds: number;
  /** K x V. */
  readonly topics: Float32Array;
  readonly passes: number;
}

/** A large file has a buffer of its own, which is not copied. */
function read(folder: string, name: string): ArrayBuffer {
  const bytes = readFileSync(join(folder, name));
  return bytes.length === bytes.buffer.byteLength ? bytes.buffer : new Uint8Array(bytes).buffer;
}

export function leaveCorpus(folder: string, corpus: Corpus): void {
  for (const name of ['offsets', 'words', 'counts'] as const) writeFileSync(join(folder, name), corpus[name]);
  writeFileSync(join(folder, 'vocabulary'), JSON.stringify(corpus.vocabulary));
}

export function takeCorpus(folder: string): Corpus {
  return corpusFromCounts({
    offsets: new Uint32Array(read(folder, 'offsets')),
    words: new Uint32Array(read(folder, 'words')),
    counts: new Float32Array(read(folder, 'counts')),
    vocabulary: JSON.parse(readFileSync(join(folder, 'vocabulary'), 'utf8')) as string[],
  });
}

/** The last line that a program prints, as JSON. */
function answerOf(command: string, args: string[]): number[] {
  const output = execFileSync(command, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  return JSON.parse(output.trim().split('\n').at(-1)!) as number[];
}

/** A peer's fit after each number of passes in `budgets`, which rise. */
export function* runPeer(folder: string, peer: string, budgets: number[], job: object): Generator<Fit> {
  const times = answerOf('python', [
    'bench/quality/peers.py',
    peer,
    JSON.stringify({ ...job, budgets, folder }),
  ]);
  for (const [i, passes] of budgets.entries())
    yield { seconds: times[i], passes, topics: new Float32Array(read(folder, `topics-${passes}`)) };
}

export function runOurs(folder: string, options: LdaOptions): Fit {
  const [seconds, passes] = answerOf(process.execPath, [
    process.argv[1],
    '--fit',
    folder,
    JSON.stringify(options),
  ]);
  return { seconds, passes, topics: new Float32Array(read(folder, 'topics')) };
}

/** In the process that `runOurs` starts, makes the fit and exits. A benchmark calls it first. */
export async function serveIfChild(): Promise<void> {
  const [mode, folder, options] = process.argv.slice(2);
  if (mode !== '--fit') return;
  const corpus = takeCorpus(folder);
  const started = performance.now();
  const model = await fitLda(corpus, JSON.parse(options) as LdaOptions);
  console.log(JSON.stringify([(performance.now() - started) / 1000, model.training.passes]));
  writeFileSync(join(folder, 'topics'), model.topicWord);
  process.exit();
}
