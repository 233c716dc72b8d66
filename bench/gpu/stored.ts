import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Corpus } from '../../src/corpus/corpus.ts';
import { corpusFromCounts } from '../../src/corpus/from-counts.ts';

/** Writes a corpus as raw arrays, which each job and cusparse.py load in a moment. */
export function storeCorpus(folder: string, corpus: Corpus): void {
  mkdirSync(folder);
  for (const name of ['offsets', 'words', 'counts'] as const) writeFileSync(join(folder, name), corpus[name]);
  writeFileSync(join(folder, 'vocabulary'), JSON.stringify(corpus.vocabulary));
}

export function loadCorpus(folder: string): Corpus {
  const bytes = (name: string) => new Uint8Array(readFileSync(join(folder, name))).buffer;
  return corpusFromCounts({
    offsets: new Uint32Array(bytes('offsets')),
    words: new Uint32Array(bytes('words')),
    counts: new Float32Array(bytes('counts')),
    vocabulary: JSON.parse(readFileSync(join(folder, 'vocabulary'), 'utf8')) as string[],
  });
}
