import { WebtopicsError } from '../../core/errors.ts';
import { modelFromCounts } from '../../models/from-counts.ts';
import type { Model } from '../../models/model-types.ts';
import { MAX_TOPICS } from '../../models/options.ts';
import { signatureOf } from './bytes.ts';
import { at, badInput, Context, quoted } from './context.ts';
import { Entries } from './count-parsers.ts';
import { MALLET_STATE } from './detect.ts';
import { checkLimit, INPUT_LIMITS } from './limits.ts';
import type { ReadOptions } from './options.ts';
import { openSource } from './sources.ts';
import { detached, isBlank, linesOf } from './text.ts';
import type { InputFile } from './types.ts';

/** `doc source pos typeindex type topic`, where the source may hold spaces. */
const TOKEN = /^(\d+) .* \d+ \d+ (\S+) (\d+)\s*$/;
const REMEDY = "Give the whole file that MALLET's --output-state wrote.";

/**
 * Whether a file starts as those of MALLET's `--output-state` do, gzipped or not.
 *
 * @example
 * console.log(await isMalletState(fileFrom('notes.txt', 'Some notes.'))); // false
 */
export async function isMalletState(file: InputFile): Promise<boolean> {
  return MALLET_STATE.test(await signatureOf(await openSource(file)));
}

function priorsIn(text: string, place: string): number[] {
  const values = text
    .slice(text.indexOf(':') + 1)
    .trim()
    .split(/\s+/)
    .map(Number);
  if (!values.every((value) => value > 0 && value < 1e30))
    throw badInput(place, `the priors are not positive numbers. ${REMEDY}`);
  if (values.length <= MAX_TOPICS) return values;
  throw new WebtopicsError(
    'too-large',
    `${place}: ${values.length} topics are past the limit of ${MAX_TOPICS}. Fit fewer.`,
  );
}

/**
 * Rebuilds a model from the file that MALLET's `--output-state` writes. Its topics keep their numbers.
 *
 * @example
 * const head = '#doc source pos typeindex type topic\n#alpha : 0.1 0.1\n#beta : 0.01\n';
 * const state = fileFrom('state', head + '0 NA 0 0 tax 0\n0 NA 1 1 school 1\n');
 * console.log((await readMalletState(state)).topWords(1));
 */
export async function readMalletState(
  file: InputFile,
  { signal }: Pick<ReadOptions, 'signal'> = {},
): Promise<Model> {
  const { name } = file;
  const ids = new Map<string, number>();
  // Each token is an entry whose "count" is its topic.
  const tokens = new Entries();
  let alpha: number[] = [];
  let beta: number | undefined;
  for await (const { lines, first } of linesOf(await openSource(file), new Context({ signal }))) {
    for (const [i, text] of lines.entries()) {
      const match = TOKEN.exec(text);
      if (match && Number(match[3]) < alpha.length) {
        const document = Number(match[1]);
        if (document >= INPUT_LIMITS.documents) checkLimit('documents', document + 1, at(name, first + i));
        if (!ids.has(match[2])) ids.set(detached(match[2]), ids.size);
        tokens.add(document, ids.get(match[2])!, Number(match[3]));
        tokens.documents = Math.max(tokens.documents, document + 1);
      } else if (text.startsWith('#alpha') && tokens.size === 0) alpha = priorsIn(text, at(name, first + i));
      else if (text.startsWith('#beta')) [beta] = priorsIn(text, at(name, first + i));
      else if (text[0] !== '#' && !isBlank(text)) {
        throw badInput(
          at(name, first + i),
          `${quoted(text)} is not a token in one of the ${alpha.length} topics. ${REMEDY}`,
        );
      }
    }
    checkLimit('words', ids.size, name);
  }
  if (beta === undefined || tokens.size === 0)
    throw badInput(name, `it lacks its priors or its tokens. ${REMEDY}`);
  const [K, V, D] = [alpha.length, ids.size, tokens.documents];
  checkLimit('bytesInMemory', 4 * K * (V + D), name);
  const [wordCounts, documentCounts] = [new Float32Array(V * K), new Float32Array(D * K)];
  // Of two words with one count MALLET lists the later first, and topWords the earlier; so the order is reversed.
  const { offsets, words, counts: topics } = tokens.rows();
  for (let d = 0; d < D; d++) {
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      wordCounts[(V - 1 - words[i]) * K + topics[i]]++;
      documentCounts[d * K + topics[i]]++;
    }
  }
  const priors = { alpha: Float32Array.from(alpha), eta: new Float32Array(V).fill(beta) };
  return modelFromCounts({
    vocabulary: [...ids.keys()].toReversed(),
    wordCounts,
    documentCounts,
    ...priors,
    method: 'gibbs',
  });
}
