// How well a model's topics agree with the labels of its documents.
import { readFileSync } from 'node:fs';
import { indices, largest, sum } from '../src/core/arrays.ts';
import { type Corpus, fileFrom, type Model, readInput } from '../src/index.ts';

function entropy(labels: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return -sum([...counts.values()].map((count) => (count / labels.length) * Math.log(count / labels.length)));
}

/** Mutual information over the mean of the two entropies. */
function nmi(a: readonly string[], b: readonly string[]): number {
  return 2 - (2 * entropy(a.map((label, d) => `${label} ${b[d]}`))) / (entropy(a) + entropy(b));
}

export async function readTexts(path: string) {
  const input = await readInput([fileFrom(path, readFileSync(path))]);
  if (input.kind !== 'texts') throw new Error(`${path} holds no texts.`);
  return input;
}

export const labelsOf = ({ metadata }: Corpus, column: string) => metadata!.map((row) => String(row[column]));

/** How well each text's top topic agrees with its label. */
export function agreement({ topics, docTopic }: Model, wanted: readonly string[]): number {
  const top = indices(wanted.length).map((d) =>
    largest(docTopic.subarray(d * topics, (d + 1) * topics), 1).join(),
  );
  return nmi(top, wanted);
}
