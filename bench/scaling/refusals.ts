import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { fitLda, INPUT_LIMITS, sampleCorpus, saveModel } from '../../src/index.ts';
import { runCommand } from './command.ts';
import { once } from './inputs.ts';

type Content = string | Uint8Array;

const overlong = (start: string, unit: string) =>
  Buffer.concat([Buffer.from(start), Buffer.alloc(1.1 * INPUT_LIMITS.textLength, unit)]);
const nested = (depth: number): Uint8Array =>
  zipSync(depth ? { 'a.zip': nested(depth - 1) } : { 'a.txt': Buffer.from('a') });
const bomb = once(() => gzipSync(Buffer.alloc(50e6, 'a')));
const model = once(async () => {
  const { corpus } = sampleCorpus({ topics: 5, documents: 100, vocabulary: 50_000, length: 50 });
  return saveModel(await fitLda(corpus, { topics: 250, warmStart: 0, maxPasses: 1 }));
});

/** What is wrong, the file, and the command that meets it. */
const CASES: [string, string, () => Content | Promise<Content>, string?][] = [
  ['A line of 220 MB', 'a.txt', () => overlong('', 'word ')],
  ['A document of 220 MB', 'a.txt', () => overlong('', 'word\n'), 'fit a.txt -k 2 --format files'],
  ['A CSV quote left open for 220 MB', 'a.csv', () => overlong('text\n"', `${'word '.repeat(40)}\n`)],
  ['A JSON string of 220 MB', 'a.json', () => overlong('{"text": "', 'word ')],
  [
    'A JSON record of 220 MB',
    'a.json',
    () => overlong('{"rows": [', `{"id": 1, "text": "${'word '.repeat(40)}"},`),
  ],
  ['A CSV row of 100 million cells', 'a.csv', () => overlong('id,text\n', 'x,')],
  ['CSV rows of 20,000 cells', 'a.csv', () => `text${',x'.repeat(20_000)}\n`.repeat(2000)],
  ['A gzip of 10 GB', 'a.txt.gz', () => Buffer.concat(Array.from({ length: 200 }, bomb))],
  ['A zip that unpacks 1,000 times', 'a.zip', () => zipSync({ 'a.txt': Buffer.alloc(50e6, 'a') })],
  ['Zips 4 deep', 'a.zip', () => nested(3)],
  ['JSON nested a million deep', 'a.json', () => '['.repeat(1e6)],
  ['Markdown nested a million deep', 'a.md', () => '>'.repeat(1e6)],
  ['HTML nested a million deep', 'a.html', () => '<div>'.repeat(1e6)],
  ['4 billion documents declared', 'a.uci', () => '4000000000\n5\n1\n1 1 1\n'],
  ['Word number 4 billion', 'a.ldac', () => '1 4000000000:1\n'],
  ['A count of 10 billion', 'a.ldac', () => '1 0:10000000000\n'],
  ['4,097 topics', 'a.ldac', () => '1 0:1\n', 'fit a.ldac -k 4097'],
  ['A prior of 1e-9', 'a.ldac', () => '1 0:1\n', 'fit a.ldac -k 2 --alpha 1e-9'],
  [
    '2 billion tokens to sample',
    'a.ldac',
    () => '1 0:1000000000\n'.repeat(2),
    'fit a.ldac -k 2 --method gibbs',
  ],
  ['A million words by 1,024 topics', 'a.ldac', () => '1 999999:1\n', 'fit a.ldac -k 1024'],
  ['20 million documents by 1,024 topics', 'a.uci', () => '20000000\n5\n1\n1 1 1\n', 'fit a.uci -k 1024'],
  ['A model of 100 MB, cut short', 'model', async () => (await model()).subarray(0, -4), 'infer model'],
  [
    'A model of 100 MB with a changed byte',
    'model',
    async () => (await model()).with(5e7, 255),
    'infer model',
  ],
];

/** Prints how soon, and in how much memory, the command refuses input past each limit. */
export async function timeRefusals(cli: string, home: string): Promise<void> {
  console.log('| Input | Seconds | Peak MB | Message |\n|---|--:|--:|---|');
  for (const [name, file, content, line = `fit ${file} -k 2`] of CASES) {
    writeFileSync(join(home, file), await content());
    const start = performance.now();
    const { failed, megabytes, message } = runCommand(cli, line, home);
    const seconds = (performance.now() - start) / 1000;
    console.log(
      `| ${name} | ${seconds.toFixed(2)} | ${megabytes.toFixed(0)} | ${failed ? message.slice(11, 110) : 'NOT REFUSED'} |`,
    );
    if (!failed) process.exitCode = 1;
    rmSync(join(home, file));
  }
}
