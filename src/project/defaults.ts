// What a project does unless it is told otherwise, and what it takes over from a model that it continues or resumes.
import { sum } from '../core/arrays.ts';
import { invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import { checkOptions, withoutUndefined } from '../core/options.ts';
import type { InputRow } from '../formats/read/index.ts';
import { checkUnchanged, type FitPlan } from '../models/fit-plan.ts';
import { continuingOptions, TEXT_OPTIONS, type TextOptions } from '../text/options.ts';
import type { Rows, Source } from './data.ts';

/** Texts of more characters than this, on average, wander over many subjects and are better read in passages. */
const LONG_TEXT = 6000;
/** That is judged on the first texts, up to either of these. */
const FIRST = { texts: 2000, characters: 10e6 };
const PASSAGE_CHARACTERS = 1200;

/** The first texts' lengths, and the documents again, which do not read those texts a second time. */
async function peek(documents: Rows): Promise<{ lengths: number[]; documents: Rows }> {
  async function* read() {
    yield* documents;
  }
  let opened: ReturnType<typeof read> | undefined = read();
  const first: InputRow[] = [];
  for (let characters = 0; first.length < FIRST.texts && characters < FIRST.characters;) {
    const { value, done } = await opened.next();
    if (done) break;
    first.push(value);
    characters += value.text.length;
  }
  async function* again() {
    const rest = opened ?? documents;
    opened = undefined;
    yield* first.splice(0);
    yield* rest;
  }
  const lengths = first.map(({ text }) => text.length);
  return { lengths, documents: Array.isArray(documents) ? documents : { [Symbol.asyncIterator]: again } };
}

export function checkSource(source: Source): void {
  if (source?.kind !== 'texts' && source?.kind !== 'counts')
    throw invalidOption('The source', 'what readInput gives', source);
}

/** Refuses text options that cannot be used with this plan, before any text is read. */
export function checkTextPlan(given: TextOptions, { from, resume }: FitPlan): void {
  checkOptions('A project', TEXT_OPTIONS, given);
  const { tokenizer, signal: _signal, ...storable } = given;
  if (resume?.state?.textOptions) checkUnchanged(withoutUndefined(storable), resume.state.textOptions);
  if (from?.text?.ownTokenizer && !tokenizer)
    throw new WebtopicsError(
      'invalid-option',
      say`The model was fitted with a tokeniser of your own. Give it as ${option('tokenizer')}.`,
    );
}

export function refuseTextOptions(given: TextOptions): void {
  const [name] = Object.keys(withoutUndefined(given));
  if (name === undefined) return;
  throw new WebtopicsError(
    'invalid-option',
    say`${option(name)} must be left out: the input holds counts, which are used as they are.`,
  );
}

/** The text options that were given, else those of the interrupted fit or of the model that is continued. */
export function textOptionsInForce(
  given: TextOptions,
  { from, resume }: Pick<FitPlan, 'from' | 'resume'>,
): TextOptions {
  const inherited = resume?.state?.textOptions ?? (from?.text && continuingOptions(from.text));
  return { ...inherited, ...withoutUndefined(given) };
}

/**
 * The text options in force. Where they leave it open, long texts are cut into passages. Read the `documents` that it
 * returns in place of those given.
 */
export async function chooseTextOptions(
  documents: Rows,
  given: TextOptions,
  plan: Pick<FitPlan, 'from' | 'resume'>,
): Promise<{ documents: Rows; text: TextOptions; isCutUnasked: boolean }> {
  const text = textOptionsInForce(given, plan);
  if (text.passages !== undefined) return { documents, text, isCutUnasked: false };
  const seen = await peek(documents);
  const passages = sum(seen.lengths) > LONG_TEXT * seen.lengths.length;
  return { documents: seen.documents, text: { ...text, passages }, isCutUnasked: passages };
}

/** A number of topics that gives readable ones at the first try. */
export function suggestTopics(documents: number): number {
  return documents < 30 ? 3 : documents < 200 ? 5 : documents < 2000 ? 10 : 20;
}

/** About how many documents these texts will make. */
export function estimateDocuments(
  texts: readonly { readonly text: string }[],
  { passages }: TextOptions,
): number {
  return passages ? sum(texts.map(({ text }) => text.length)) / PASSAGE_CHARACTERS : texts.length;
}
