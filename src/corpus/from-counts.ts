import type { Corpus, CountsInput } from './corpus.ts';
import { CountsBuilder, type SparseCounts } from './counts.ts';
import { checkDocument, checkShape, invalidCorpus, MIN_COUNT } from './validate.ts';

function tidied({ offsets, words, counts }: CountsInput): SparseCounts {
  const builder = new CountsBuilder(words.length);
  for (let d = 0; d + 1 < offsets.length; d++) {
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      if (counts[i] >= MIN_COUNT) builder.add(words[i], counts[i]);
    }
    builder.endDocument();
  }
  return builder.build();
}

/**
 * A corpus from compressed sparse rows. Sorted Uint32Array and Float32Array input is shared, not copied.
 *
 * @example
 * // Two documents: "tax tax tax budget" and "school school".
 * const vocabulary = ['tax', 'budget', 'school'];
 * const small = corpusFromCounts({ vocabulary, offsets: [0, 2, 3], words: [0, 1, 2], counts: [3, 1, 2] });
 */
export function corpusFromCounts(input: CountsInput): Corpus {
  checkShape(input);
  const { offsets, words, counts, vocabulary, ids, metadata } = input;
  const documents = offsets.length - 1;
  for (const [name, values] of Object.entries({ ids, metadata })) {
    if (!values || values.length === documents) continue;
    throw invalidCorpus(
      `"${name}" has ${values.length} entries for ${documents} documents. Give one for each.`,
    );
  }
  let tidy = true;
  for (let d = 0; d < documents; d++) tidy = checkDocument(input, d) && tidy;
  const typed =
    offsets instanceof Uint32Array && words instanceof Uint32Array && counts instanceof Float32Array;
  return {
    ...(tidy && typed ? { offsets, words, counts } : tidied(input)),
    vocabulary: [...vocabulary],
    ids: ids ?? Array.from({ length: documents }, (_, d) => String(d + 1)),
    ...(metadata && { metadata }),
  };
}
