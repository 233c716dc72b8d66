// Notes on fitted topics that are not what their seeds or their names say.
import type { Pacer } from '../core/pacer.ts';
import type { Estimates } from './assemble.ts';
import { addColumns } from './estimates.ts';
import type { Inheritance } from './initialise/from-model.ts';
import { type SeedCompany, strayWords } from './initialise/seed-company.ts';
import { signaturesOf } from './initialise/starts/agreement.ts';
import { toTopicSet } from './initialise/starts/topic-set.ts';
import { cosinesWith, type Signature } from './signatures.ts';

/** Under this cosine of its signatures before and after, a topic has another subject. */
const SAME_SUBJECT = 0.5;
/** So has one that has lost the words of this share of its tokens. */
const MOST_LOST = 0.6;
const WORDS_SHOWN = 4;

async function signaturesOfCounts(wordCounts: Float32Array, K: number, pacer: Pacer): Promise<Signature[]> {
  return signaturesOf(await toTopicSet(wordCounts, K, pacer), pacer);
}

/** The earlier model's counts of the present words, so that a word that was removed is no change of subject. */
function earlierCounts({ model: { wordCounts, topics: K }, oldIds }: Inheritance): Float32Array {
  const table = new Float32Array(oldIds.length * K);
  oldIds.forEach((old, w) => old >= 0 && table.set(wordCounts.subarray(old * K, (old + 1) * K), w * K));
  return table;
}

export interface FittedTopics extends Pick<Estimates, 'topics' | 'wordCounts'> {
  readonly vocabulary: readonly string[];
  readonly names?: readonly string[];
  /** Topic k is the fit's order[k]. */
  readonly order: readonly number[];
}

function labelOf({ names }: FittedTopics, k: number): string {
  return names?.[k] ? `${k} (${names[k]})` : String(k);
}

function spell({ vocabulary }: Pick<FittedTopics, 'vocabulary'>, words: readonly number[]): string {
  return words
    .slice(0, WORDS_SHOWN)
    .map((w) => vocabulary[w])
    .join(', ');
}

/** A note for each seeded topic whose seeds sit on top of another subject. */
export async function straySeedWarnings(
  fitted: FittedTopics,
  company: readonly SeedCompany[],
  pacer: Pacer,
): Promise<string[]> {
  const signatures = await signaturesOfCounts(fitted.wordCounts, fitted.topics, pacer);
  return company.flatMap((own, k) => {
    const strangers = strayWords(signatures[k], own);
    if (strangers.length === 0) return [];
    return `The other words of topic ${labelOf(fitted, k)}, such as ${spell(fitted, strangers)}, do not go with its seed words. The texts may say too little on that subject: try other seed words, or more topics.`;
  });
}

/** A note for each topic that kept its name from the earlier model, but not its subject. */
export async function changedSubjectWarnings(
  fitted: FittedTopics,
  inheritance: Inheritance,
  pacer: Pacer,
): Promise<string[]> {
  const { topics: K, order, names } = fitted;
  const kept = [...order.keys()].filter(
    (k) => names?.[k] && names[k] === inheritance.model.names?.[order[k]],
  );
  if (kept.length === 0) return [];
  const [{ model }, remaining] = [inheritance, earlierCounts(inheritance)];
  const [had, has] = [model.wordCounts, remaining].map((table) => addColumns(new Float64Array(K), table));
  const whole = await signaturesOfCounts(model.wordCounts, K, pacer);
  const before = await signaturesOfCounts(remaining, K, pacer);
  const after = await signaturesOfCounts(fitted.wordCounts, K, pacer);
  return kept.flatMap((k) => {
    const [was, is] = [before[order[k]], after[k]];
    const isAlike = cosinesWith([was])(is)[0] >= SAME_SUBJECT || was.words.length + is.words.length === 0;
    if (isAlike && has[order[k]] >= (1 - MOST_LOST) * had[order[k]]) return [];
    return `Topic ${labelOf(fitted, k)} has changed its subject, from "${spell(model, whole[order[k]].words)}" to "${spell(fitted, is.words)}". Check that its name still fits.`;
  });
}
