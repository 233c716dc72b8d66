import { messageOf, WebtopicsError } from '../../core/errors.ts';
import { type Message, say, wordMessage } from '../../core/messages.ts';
import { Pacer } from '../../core/pacer.ts';
import { counted } from '../../core/units.ts';
import type { ReadOptions } from './options.ts';

/** What all the readers of one input share. */
export class Context {
  readonly options: ReadOptions;
  readonly pacer: Pacer;
  /** Spread into the input that is returned. */
  readonly log: { notes: string[]; messages: Message[] };
  readonly #seen = new Set<string>();

  constructor(options: ReadOptions, log: Context['log'] = { notes: [], messages: [] }) {
    this.log = log;
    this.options = options;
    this.pacer = new Pacer(options.signal);
  }

  /** True the first time for each key, however many passes repeat it. */
  isFirst(key: string): boolean {
    return this.#seen.size < this.#seen.add(key).size;
  }

  note(message: Message | string): void {
    const text = wordMessage(message);
    if (!this.isFirst(text)) return;
    this.log.notes.push(text);
    this.log.messages.push([message].flat());
  }
}

export function at(name: string, line: number): string {
  return `${name}, line ${line}`;
}

export function badInput(place: string, problem: Message | string, cause?: unknown): WebtopicsError {
  return new WebtopicsError('invalid-input', say`${place}: ${problem}`, { cause });
}

/** Our error for whatever a library or a stream threw. */
export function unreadable(name: string, as: string, error: unknown): WebtopicsError {
  if (error instanceof WebtopicsError) return error;
  const reason = messageOf(error).split('\n')[0].replace(/\.$/, '').slice(0, 200) || 'damaged data';
  return badInput(
    name,
    `it cannot be read as ${as} (${reason}). Check that it is whole and opens elsewhere.`,
    error,
  );
}

/** Names for the user to choose among. */
export function choices(names: readonly string[]): string {
  return listed(names.map(quoted), 30);
}

export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export function listed(items: readonly (string | number)[], most = 8): string {
  const more = items.length > most ? ` and ${(items.length - most).toLocaleString('en')} more` : '';
  return items.slice(0, most).join(', ') + more;
}

/** Counts the lines of one file that something happened to, for a single note. */
export class LineTally {
  #count = 0;
  #first = 0;

  add(line: number): void {
    if (this.#count++ === 0) this.#first = line;
  }

  report(context: Context, name: string, verb: string, unit: string, more = ''): void {
    if (this.#count === 0) return;
    context.note(`${name}: ${verb} ${counted(this.#count, unit)}${more}, the first at line ${this.#first}.`);
  }
}
