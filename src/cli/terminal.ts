import { SingleBar } from 'cli-progress';
import { indices } from '../core/arrays.ts';
import type { Model } from '../models/model-types.ts';
import { cannot, systemCode } from './errors.ts';

/** Whoever read standard output has gone, as `head` does. */
export class ClosedPipe extends Error {}

/** Away from a terminal, the first line of progress waits this long, and each later one twice as long. */
const FIRST_LINE_MS = 5000;
const LONGEST_SILENCE_MS = 120_000;

/** Words and file names come from users' files, and must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

/** Results go to standard output; progress and notes to standard error. */
export class Terminal {
  /** Hides progress. Notes still show, since they tell what was skipped or assumed. */
  quiet = false;
  #bar: SingleBar | undefined;
  #silence = FIRST_LINE_MS;
  #nextLine = performance.now() + FIRST_LINE_MS;

  constructor() {
    // A failed write reaches its own callback, and nobody can be told of one on standard error.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  }

  write(chunk: string | Uint8Array): Promise<void> {
    this.endProgress();
    return new Promise((resolve, reject) => {
      process.stdout.write(chunk, (error) => {
        if (!error) resolve();
        else
          reject(
            systemCode(error) === 'EPIPE' ? new ClosedPipe() : cannot('write', 'standard output', error),
          );
      });
    });
  }

  print(text: string): Promise<void> {
    return this.write(`${printable(text)}\n`);
  }

  printJson(value: unknown): Promise<void> {
    return this.write(`${JSON.stringify(value, null, 2)}\n`);
  }

  note(...lines: readonly string[]): void {
    this.endProgress();
    for (const line of lines) process.stderr.write(`${printable(line)}\n`);
  }

  /** Shows the present step: with a bar if it has a `share` done, from 0 to 1. */
  progress(text: string, share?: number): void {
    if (this.quiet) return;
    if (process.stderr.isTTY && process.env.TERM !== 'dumb') {
      if (!this.#bar) {
        this.#bar = new SingleBar({
          format: (_, { progress }, payload: { text: string; known: boolean }) =>
            payload.known
              ? `[${'#'.repeat(Math.round(progress * 20)).padEnd(20, '-')}] ${payload.text}`
              : payload.text,
          clearOnComplete: true,
          // Cuts the line to the terminal's width, and leaves the terminal's own mode alone.
          linewrap: true,
        });
        this.#bar.start(1, share ?? 0, { text, known: share !== undefined });
      }
      this.#bar.update(share ?? 0, { text, known: share !== undefined });
    } else if (performance.now() > this.#nextLine) {
      this.note(text);
      this.#silence = Math.min(2 * this.#silence, LONGEST_SILENCE_MS);
      this.#nextLine = performance.now() + this.#silence;
    }
  }

  endProgress(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }
}

/** Rows as aligned columns. The last is left ragged, so it may hold text of any width. */
export function formatTable(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, c) => Math.max(...rows.map((row) => row[c].length)));
  const aligned = (cell: string, c: number) => (c < widths.length - 1 ? cell.padStart(widths[c]) : cell);
  return rows.map((row) => row.map(aligned).join('  ').trimEnd()).join('\n');
}

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** A topic's name, if it has one, and its top words. */
export function topicWords(model: Model, topic: number, words: number): string {
  const name = model.names?.[topic];
  const list = model.topWords(topic, { count: words }).map(({ word }) => word);
  return `${name ? `${name}: ` : ''}${list.join(', ')}`;
}

/** Each topic's number, share and top words. */
export function topicTable(model: Model, words: number): string {
  const rows = indices(model.topics).map((k) => [
    String(k),
    percent(model.topicSizes[k]),
    topicWords(model, k, words),
  ]);
  return formatTable([['Topic', 'Share', 'Top words'], ...rows]);
}
