// The topic shares of whole texts, as comparisons between texts need them.
import { sum } from '../core/arrays.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { evidenceOf } from '../models/evidence.ts';
import type { Inference } from '../models/model-types.ts';
import { checkCorpusOf, unpairedCorpus } from '../models/pairing.ts';
import { type Provenance, textStarts } from './columns.ts';
import type { DocumentShares } from './document-shares.ts';

/** T texts, each with all its passages. */
export interface TextShares {
  readonly topics: number;
  /** T + 1: text t owns the documents from starts[t] up to starts[t + 1]. */
  readonly starts: readonly number[];
  /** T: the tokens that each text's shares rest on; 0 where they are no evidence. */
  readonly tokens: Float64Array;
  /** Writes a text's K shares, n_k / N. They lack the prior, which would pull a short text towards 1 / K. */
  read(text: number, shares: Float64Array): void;
}

/** An inference in the form of a model's own rows. Its corpus says which documents they are of. */
function rowsOf(source: DocumentShares | Inference): DocumentShares & { readonly corpus?: Corpus } {
  if ('documentLengths' in source) return source;
  const { docTopic, knownTokens } = source;
  return { ...source, topics: docTopic.length / knownTokens.length || 1, documentLengths: knownTokens };
}

/** Pairs a model's own rows, or the result of `model.infer`, with the texts of a corpus that has metadata. */
export async function openTextShares(
  source: DocumentShares | Inference,
  corpus: Provenance,
  pacer: Pacer,
): Promise<TextShares> {
  const model = rowsOf(source);
  const { topics: K, docTopic, documentLengths, unknownTokens, alpha = new Float32Array(K) } = model;
  const documents = corpus.metadata?.length ?? 0;
  if (docTopic.length / K !== documents) throw unpairedCorpus(documents, docTopic.length / K);
  if ('counts' in corpus) await checkCorpusOf(model, corpus as Corpus, pacer);

  const starts = textStarts(corpus);
  const tokens = new Float64Array(starts.length - 1);
  await pacer.each(tokens.length, 4096, (start, end) => {
    for (let t = start; t < end; t++) {
      let known = 0;
      let unknown = 0;
      for (let d = starts[t]; d < starts[t + 1]; d++) {
        known += documentLengths[d];
        unknown += unknownTokens?.[d] ?? 0;
      }
      if (evidenceOf(known, unknown) === 'ok') tokens[t] = known;
    }
  });

  const alphaTotal = sum(alpha);
  function read(text: number, shares: Float64Array): void {
    const scale = 1 / tokens[text];
    shares.fill(0);
    for (let d = starts[text]; d < starts[text + 1]; d++) {
      if (documentLengths[d] === 0) continue;
      // docTopic is (n_k + alpha_k) / (N + the sum of alpha).
      const total = documentLengths[d] + alphaTotal;
      for (let k = 0, at = d * K; k < K; k++) shares[k] += (docTopic[at + k] * total - alpha[k]) * scale;
    }
  }
  return { topics: K, starts, tokens, read };
}
