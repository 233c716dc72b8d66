import type { Steps } from '../steps.ts';
import type { TokenStream } from '../token-stream.ts';
import { findBoilerplate } from './find.ts';
import { dropSentences } from './sentences.ts';

const EXAMPLES = 10;

export interface DroppedBoilerplate {
  /** For the text settings. */
  readonly entries: readonly string[];
  /** How the commonest notices and sentences start. */
  readonly examples: readonly string[];
  /** The texts that are nothing but a placeholder. */
  readonly placeholders: number;
}

/** Removes the sentences that a model has `known` as boilerplate, and those that this stream shows to be. */
export function* dropBoilerplate(
  stream: TokenStream,
  known: readonly string[] = [],
): Steps<DroppedBoilerplate> {
  const found = yield* findBoilerplate(stream);
  const entries = [...new Set([...known, ...found.map(({ entry }) => entry)])];
  yield* dropSentences(stream, entries);
  const { wordings = [], placeholders = 0 } = stream.notices ?? {};
  const examples = [...wordings, ...found.map(({ example, texts }) => [example, texts] as const)]
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, EXAMPLES)
    .map(([example]) => example);
  return { entries, examples, placeholders };
}
