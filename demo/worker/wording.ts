import { WebtopicsError } from '../../src/core/errors.ts';
import { type Message, type OptionMention, wordMessage } from '../../src/core/messages.ts';
import { number, type OptionTable } from '../../src/core/options.ts';
import { READ_OPTIONS } from '../../src/formats/read/options.ts';
import { REPORT_OPTIONS } from '../../src/formats/write/report-options.ts';
import { FIT_OPTIONS } from '../../src/models/fit-options.ts';
import { TEXT_OPTIONS } from '../../src/text/options.ts';

const ALL_OPTIONS: OptionTable = { ...READ_OPTIONS, ...REPORT_OPTIONS, ...TEXT_OPTIONS, ...FIT_OPTIONS };

/** An option by the label of its field, up to any colon; with a value, as what to do to it. Advice about one that has no field is left out. */
function spellAsField({ option: name, value }: OptionMention): string | undefined {
  if (!Object.hasOwn(ALL_OPTIONS, name)) return name;
  const { label, valueLabels } = ALL_OPTIONS[name];
  if (!label) return undefined;
  const field = `“${label.split(':')[0]}”`;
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

/** The error as the page should show it. */
export function reworded(error: unknown): unknown {
  return error instanceof WebtopicsError ? new WebtopicsError(error.code, withFields(error.parts)) : error;
}
