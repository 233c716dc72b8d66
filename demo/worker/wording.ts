import { WebtopicsError } from '../../src/core/errors.ts';
import { type Message, type OptionMention, wordMessage } from '../../src/core/messages.ts';
import type { OptionTable } from '../../src/core/options.ts';
import { READ_OPTIONS } from '../../src/formats/read/options.ts';
import { FIT_OPTIONS } from '../../src/models/fit-options.ts';
import { TEXT_OPTIONS } from '../../src/text/options.ts';

const ALL_OPTIONS: OptionTable = { ...READ_OPTIONS, ...TEXT_OPTIONS, ...FIT_OPTIONS };

/** An option by the label of its field, up to any colon. Advice about one that has no field is left out. */
function spellAsField({ option: name, value }: OptionMention): string | undefined {
  if (!Object.hasOwn(ALL_OPTIONS, name)) return name;
  const { label, valueLabels } = ALL_OPTIONS[name];
  if (!label) return undefined;
  const field = `“${label.split(':')[0]}”`;
  if (value === undefined) return field;
  const shown = valueLabels?.[String(value)];
  if (shown === undefined && typeof value === 'boolean') return `${field} turned ${value ? 'on' : 'off'}`;
  return `${field} set to “${shown ?? value}”`;
}

export function withFields(message: Message): string {
  return wordMessage(message, spellAsField);
}

/** The error as the page should show it. */
export function reworded(error: unknown): unknown {
  return error instanceof WebtopicsError ? new WebtopicsError(error.code, withFields(error.parts)) : error;
}
