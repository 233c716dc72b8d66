// Cuts a corpus into a training part and a held-out tenth, as the files that bench/split.ts reads.
import { mersenne } from 'pure-rand/generator/mersenne';
import { indices } from '../../src/core/arrays.ts';
import { documentLengths } from '../../src/corpus/counts.ts';
import type { Counted } from './count-words.ts';

export interface SourceCorpus extends Counted {
  /** Whether every tenth document is held out, rather than a random tenth. */
  readonly keepsOrder?: boolean;
  /** A file about the training documents: its name, any heading, and a line for every document. */
  readonly labels?: { readonly file: string; readonly heading?: string; readonly lines: readonly string[] };
}

/** Document completion needs a token for each half. */
const MIN_TOKENS = 2;

/** The order of NumPy's `RandomState(0).shuffle`, so that a split can be made again in Python. */
function shuffleAsNumpy(items: number[]): number[] {
  const generator = mersenne(0);
  for (let i = items.length - 1; i > 0; i--) {
    let j: number;
    do j = generator.next() & (-1 >>> Math.clz32(i));
    while (j > i);
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

function holdOut(documents: number[], keepsOrder = false): [train: number[], test: number[]] {
  if (keepsOrder) return [documents.filter((_, i) => i % 10 < 9), documents.filter((_, i) => i % 10 === 9)];
  const cut = Math.floor(0.9 * shuffleAsNumpy(documents).length);
  return [documents.slice(0, cut), documents.slice(cut)];
}

/** The text of each file, by name. Words that the training part lacks are left out. */
export function splitFiles(corpus: SourceCorpus): Map<string, string> {
  const { offsets, words, counts, vocabulary, labels } = corpus;
  const lengths = documentLengths(corpus);
  const documents = indices(lengths.length).filter((d) => lengths[d] >= MIN_TOKENS);
  const [train, test] = holdOut(documents, corpus.keepsOrder);

  const seen = new Uint8Array(vocabulary.length);
  for (const d of train) for (let i = offsets[d]; i < offsets[d + 1]; i++) seen[words[i]] = 1;
  let kept = 0;
  const ids = Int32Array.from(seen, (isSeen) => (isSeen ? kept++ : -1));
  const ldacLine = (d: number) => {
    const pairs = [];
    for (let i = offsets[d]; i < offsets[d + 1]; i++)
      if (seen[words[i]]) pairs.push(`${ids[words[i]]}:${counts[i]}`);
    return [pairs.length, ...pairs].join(' ');
  };

  const files: [string, string[]][] = [
    ['vocab.txt', vocabulary.filter((_, word) => seen[word])],
    ['train.ldac', train.map(ldacLine)],
    ['test.ldac', test.map(ldacLine)],
  ];
  if (labels) {
    const { file, heading, lines } = labels;
    files.push([file, [...(heading ? [heading] : []), ...train.map((d) => lines[d])]]);
  }
  return new Map(files.map(([name, lines]) => [name, `${lines.join('\n')}\n`]));
}
