import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Corpus } from '../src/corpus/corpus.ts';
import { corpusFromCounts } from '../src/corpus/from-counts.ts';

export interface Split {
  readonly train: Corpus;
  readonly test: Corpus;
}

export const linesOf = (bytes: Buffer) => bytes.toString().replace(/\n$/, '').split('\n');

export function readLines(path: string): string[] {
  return linesOf(existsSync(path) ? readFileSync(path) : gunzipSync(readFileSync(`${path}.gz`)));
}

export function parseLdac(lines: string[], vocabulary: string[]): Corpus {
  const [offsets, words, counts]: number[][] = [[0], [], []];
  for (const line of lines) {
    const fields = line.trim().split(/[ :]/);
    for (let i = 1; i < fields.length; i += 2) {
      words.push(Number(fields[i]));
      counts.push(Number(fields[i + 1]));
    }
    offsets.push(words.length);
  }
  return corpusFromCounts({ offsets, words, counts, vocabulary });
}

/** A folder of train.ldac, test.ldac and vocab.txt, each perhaps gzipped, as `npm run bench:corpora` makes. */
export function readSplit(folder: string): Split {
  const vocabulary = readLines(join(folder, 'vocab.txt'));
  const [train, test] = ['train.ldac', 'test.ldac'].map((name) =>
    parseLdac(readLines(join(folder, name)), vocabulary),
  );
  return { train, test };
}
