import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Corpus } from '../src/corpus/corpus.ts';
import { corpusFromCounts } from '../src/corpus/from-counts.ts';

export interface Split {
  readonly train: Corpus;
  readonly test: Corpus;
}

export function readLines(path: string): string[] {
  const bytes = existsSync(path) ? readFileSync(path) : gunzipSync(readFileSync(`${path}.gz`));
  return bytes.toString().replace(/\n$/, '').split('\n');
}

function readCounts(path: string, vocabulary: string[]): Corpus {
  const [offsets, words, counts]: number[][] = [[0], [], []];
  for (const line of readLines(path)) {
    const fields = line.trim().split(/[ :]/);
    for (let i = 1; i < fields.length; i += 2) {
      words.push(Number(fields[i]));
      counts.push(Number(fields[i + 1]));
    }
    offsets.push(words.length);
  }
  return corpusFromCounts({ offsets, words, counts, vocabulary });
}

/** A folder of train.ldac, test.ldac and vocab.txt, each perhaps gzipped. */
export function readSplit(folder: string): Split {
  const vocabulary = readLines(join(folder, 'vocab.txt'));
  const [train, test] = ['train.ldac', 'test.ldac'].map((name) => readCounts(join(folder, name), vocabulary));
  return { train, test };
}
