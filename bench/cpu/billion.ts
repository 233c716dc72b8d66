// The built command on generated text that is too large to hold, by default a billion tokens:
//   npm run build && node scripts/run.mjs bench/cpu/billion.ts [TOKENS [FLAGS OF fit...]]
// A token takes 7 bytes of input and 8 of the command's scratch file, both in the temporary folder (TMPDIR).
import {
  closeSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { indices } from '../../src/core/arrays.ts';
import { createRandom, shuffle } from '../../src/core/random.ts';
import { loadModel } from '../../src/formats/model-file/index.ts';
import { MODEL_NAME } from '../../src/formats/write/exports.ts';
import { runCommand } from '../scaling/command.ts';

const TOPICS = 20;
const WORDS = 50_000;
const TEXT_TOKENS = 200;
const TOKEN_BYTES = 7;
const DISK_BYTES = 17;
const FIT = `--method online --topics ${TOPICS} --max-passes 1 --no-drop-duplicates --no-passages`;

const random = createRandom(1, 'billion');
const draw = (count: number) => Math.floor(random() * count);
const syllables = 'bdfgklmnprstvz'
  .split('')
  .flatMap((first) => 'aeiou'.split('').map((vowel) => first + vowel));
const spell = (w: number) =>
  [0, 1, 2].map((place) => syllables[Math.floor(w / syllables.length ** place) % syllables.length]).join('');
/** Each topic's words, from its commonest down. */
const topics = indices(TOPICS).map(() => shuffle(random, Uint16Array.from(indices(WORDS))));

/** One text a line, each from three topics, whose words follow Zipf's law. */
function writeTexts(path: string, texts: number): void {
  const spellings = Buffer.from(indices(WORDS).reduce((all, w) => `${all}${spell(w)} `, ''));
  const ranks = new Uint16Array(2 ** 20).map((_, i, { length }) => WORDS ** (i / length) - 1);
  const chunk = Buffer.alloc(1000 * TEXT_TOKENS * TOKEN_BYTES);
  const file = openSync(path, 'w');
  for (let text = 1, at = 0; text <= texts; text++) {
    const own = indices(3).map(() => topics[draw(TOPICS)]);
    for (let i = 0; i < TEXT_TOKENS; i++) {
      const start = TOKEN_BYTES * own[i % 3][ranks[draw(ranks.length)]];
      for (let byte = 0; byte < TOKEN_BYTES; byte++) chunk[at++] = spellings[start + byte];
    }
    chunk.write('\n', at - 1);
    if (at < chunk.length && text < texts) continue;
    writeFileSync(file, chunk.subarray(0, at));
    at = 0;
  }
  closeSync(file);
}

/** How many of the planted topics have their ten commonest words among one fitted topic's twenty. */
function recovered(path: string): number {
  const model = loadModel(readFileSync(path));
  const found = indices(model.topics).map((k) => model.topWords(k, { count: 20 }).map(({ word }) => word));
  return topics.filter((words) =>
    found.some((top) => words.subarray(0, 10).every((w) => top.includes(spell(w)))),
  ).length;
}

const [size = '1e9', ...flags] = process.argv.slice(2);
const tokens = Number(size);
if (!(tokens >= 1e5)) throw new Error(`Give a number of tokens from 1e5 up, not "${size}".`);
const { bavail, bsize } = statfsSync(tmpdir());
if (bavail * bsize < DISK_BYTES * tokens)
  throw new Error(
    `This needs ${(DISK_BYTES * tokens) / 1e9} GB in ${tmpdir()}. TMPDIR chooses another folder.`,
  );

const folder = mkdtempSync(join(tmpdir(), 'webtopics-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
process.on('SIGINT', () => process.exit(130));
writeTexts(join(folder, 'texts.txt'), Math.round(tokens / TEXT_TOKENS));
const line = ['fit texts.txt --out out', FIT, ...flags].join(' ');
console.log(`${tokens.toLocaleString('en')} tokens: webtopics ${line}`);

const started = Date.now();
const { megabytes, failed, message } = runCommand(resolve('dist/cli.js'), line, folder);
if (failed) throw new Error(message);
const secondsTo = (time: number) => ((time - started) / 1000).toFixed(1);
const model = join(folder, 'out', MODEL_NAME);
console.log(`${secondsTo(statSync(model).mtimeMs)} s to the model file`);
console.log(`${secondsTo(Date.now())} s with every text's topics and the report`);
console.log(`${megabytes.toFixed(0)} MB at the peak; ${recovered(model)} of ${TOPICS} planted topics found`);
