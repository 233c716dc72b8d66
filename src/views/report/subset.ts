import { conditionParts } from '../../formats/read/where.ts';
import {
  hasCategoryName,
  hasPersonalName,
  isAddress,
  lookLikeAccounts,
  lookLikeNames,
  OUTSIDE_PATH,
} from './personal.ts';
import type { Redactor } from './removed-words.ts';

/** A condition that chose the texts, as Methods may give it. It could name a person, as in author!=Ada Lovelace. */
export function shareableCondition(condition: string, redactor: Redactor): string {
  const { column, values } = conditionParts(condition);
  const isPersonal = (value: string) =>
    isAddress(value) ||
    OUTSIDE_PATH.test(value) ||
    lookLikeAccounts([value]) ||
    (lookLikeNames([value]) && !hasCategoryName(column));
  return hasPersonalName(column) || values.some(isPersonal)
    ? 'a condition holds that this report leaves out'
    : redactor.words(condition);
}
