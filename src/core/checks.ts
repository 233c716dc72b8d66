import { WebtopicsError } from './errors.ts';
import { type Message, option, say } from './messages.ts';

/** `name` is an option's, or any other subject for "must be". */
export function invalidOption(name: string | Message, expected: string, value: unknown): WebtopicsError {
  const shown = typeof value === 'string' ? JSON.stringify(value) : String(value).slice(0, 40);
  const subject = typeof name === 'string' ? option(name) : name;
  return new WebtopicsError('invalid-option', say`${subject} must be ${expected}, but is ${shown}.`);
}

export function describeRange(min: number, max: number): string {
  return max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
}

export function checkInteger(name: string, value: unknown, min: number, max = Infinity): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalidOption(name, `a whole number ${describeRange(min, max)}`, value);
}

export function checkNumber(name: string, value: unknown, min: number, max = Infinity): number {
  if (typeof value === 'number' && Number.isFinite(value) && value >= min && value <= max) return value;
  throw invalidOption(name, `a number ${describeRange(min, max)}`, value);
}

export function checkChoice<const T>(name: string, value: unknown, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw invalidOption(name, `one of ${choices.join(', ')}`, value);
}

/** Refuses a misspelt option, which would otherwise be ignored in silence. */
export function checkKeys(owner: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null) {
    throw invalidOption(`The options of ${owner}`, 'an object', options);
  }
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined || known.includes(key)) continue;
    throw new WebtopicsError(
      'invalid-option',
      `${owner} has no option "${key}". It takes ${known.join(', ')}.`,
    );
  }
}
