// How well a model's topics agree with the labels of its documents.
import { readFileSync } from 'node:fs';
import { crossTabulate, nmiOf } from '../src/analysis/label-agreement.ts';
import { largest } from '../src/core/arrays.ts';
import { type Corpus, fileFrom, type Model, readInput } from '../src/index.ts';

export async function readTexts(path: string) {
  const input = await readInput([fileFrom(path, readFileSync(path))]);
  if (input.kind !== 'texts') throw new Error(`${path} holds no texts.`);
  return input;
}

export const labelsOf = ({ metadata }: Corpus, column: string) => metadata!.map((row) => String(row[column]));

/** The NMI of each document's top topic and its label. Unlike `labelAgreement`, it counts empty documents too. */
export function agreement({ topics, docTopic }: Model, wanted: readonly string[]): number {
  const labels = [...new Set(wanted)];
  const tops = wanted.map((_, d) => largest(docTopic.subarray(d * topics, (d + 1) * topics), 1)[0]);
  const codes = wanted.map((label) => labels.indexOf(label));
  return nmiOf(crossTabulate(tops, codes, topics, labels.length));
}
