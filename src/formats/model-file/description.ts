import { checkChoice, checkInteger, checkNumber, invalidOption } from '../../core/checks.ts';
import { METHOD_NAMES, METHODS } from '../../models/registry.ts';
import { checkTextSettings, isStrings } from '../../text/settings.ts';
import type { Description } from './layout.ts';

export function checkDescription({ kind, topics, text, names, training }: Description): void {
  checkChoice('kind', kind, [METHODS[checkChoice('method', training.method, METHOD_NAMES)].kind]);
  checkInteger('topics', topics, 1);
  if (text !== undefined) checkTextSettings(text);
  if (names !== undefined && !(isStrings(names) && names.length === topics)) {
    throw invalidOption('names', 'one string for each topic', names);
  }
  const { backend, notes, history, seed, passes, documents, tokens, converged, settings } = training;
  const numbers = [seed, passes, documents, tokens].concat(history);
  numbers.forEach((value) => checkNumber('each figure of training', value, -Infinity));
  const typed = Array.isArray(history) && typeof converged === 'boolean' && settings instanceof Object;
  if (training.agreement !== undefined) {
    if (training.agreement.length !== topics) throw new Error('agreement has not one figure for each topic.');
    training.agreement.forEach((value) => checkNumber('each agreement', value, 0));
  }
  training.edits?.forEach(({ before }) => checkInteger('topics', before, 1));
  if (!(typed && isStrings(notes) && typeof backend === 'string')) throw new Error('training is malformed.');
}

export function checkVocabulary(words: unknown): string[] {
  if (isStrings(words) && words.length > 0) return words;
  throw new Error('the vocabulary is not a list of words.');
}
