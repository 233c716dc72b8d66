import { WebtopicsError } from '../../src/core/errors.ts';
import { type Message, type OptionMention, wordMessage } from '../../src/core/messages.ts';
import { number, type OptionTable } from '../../src/core/options.ts';
import { READ_OPTIONS } from '../../src/formats/read/options.ts';
import { REPORT_OPTIONS } from '../../src/formats/write/report-options.ts';
import { FIT_OPTIONS } from '../../src/models/fit-options.ts';
import { TEXT_OPTIONS } from '../../src/text/options.ts';

export const ALL_OPTIONS: OptionTable = {
  ...READ_OPTIONS,
  ...REPORT_OPTIONS,
  ...TEXT_OPTIONS,
  ...FIT_OPTIONS,
};

/** The label of an option's field, up to any colon. */
export const fieldName = (option: string) => ALL_OPTIONS[option].label?.split(':')[0];

/** The option whose field a message of the workbench names first. */
export function firstFieldIn(message: string): string | undefined {
  const named = Object.keys(ALL_OPTIONS)
    .map((name) => ({ name, at: fieldName(name) ? message.indexOf(`“${fieldName(name)}”`) : -1 }))
    .filter(({ at }) => at >= 0);
  return named.toSorted((a, b) => a.at - b.at).at(0)?.name;
}

/** An option by the name of its field; with a value, as what to do to it. Advice about one that has no field is left out. */
function spellAsField({ option: name, value }: OptionMention): string | undefined {
  if (!Object.hasOwn(ALL_OPTIONS, name)) return name;
  const { label, valueLabels } = ALL_OPTIONS[name];
  if (!label) return undefined;
  const field = `“${fieldName(name)}”`;
  if (value === undefined) return field;
  const shown = valueLabels?.[String(value)];
  if (shown === undefined && typeof value === 'boolean') return `turn ${value ? 'on' : 'off'} ${field}`;
  return `set ${field} to “${shown ?? value}”`;
}

/** A field for a number takes nothing else, whatever more its option does. */
function expectedByField(part: Message[number], message: Message): Message[number] {
  const named = message.find((other) => typeof other !== 'string');
  const { expected, range } = (named && ALL_OPTIONS[named.option]?.type) ?? {};
  return part === expected && range ? number(range.min, range.max, range.isWhole).expected : part;
}

export function withFields(message: Message): string {
  return wordMessage(
    message.map((part) => expectedByField(part, message)),
    spellAsField,
  )
    .replaceAll(/\buse (?=set “|turn o(?:n|ff) “)/g, '')
    .replaceAll(/\bUse (?=set “|turn o(?:n|ff) “)(.)/g, (_, first: string) => first.toUpperCase());
}

/** How Chromium and Firefox, and Safari, say that a part of the program did not arrive. They give the error no code. */
const FAILED_IMPORT = /dynamically imported module|Importing a module script failed/;
const MISSING_PART =
  'A part of the workbench could not be downloaded. Check the connection, or that `webtopics open` is still running. Then save your work and reload the page.';

/** The error as the page should show it. */
export function reworded(error: unknown): unknown {
  if (error instanceof TypeError && FAILED_IMPORT.test(error.message)) return new Error(MISSING_PART);
  return error instanceof WebtopicsError ? new WebtopicsError(error.code, withFields(error.parts)) : error;
}
