import { WebtopicsError } from '../../core/errors.ts';
import { say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import type { Context } from './context.ts';
import type { InputRow, TextInput } from './types.ts';

/** The files that get a note each. Every row has its own. */
const NOTED = 5;

const isUndecodable = ({ parts }: WebtopicsError) =>
  parts.some((part) => typeof part !== 'string' && part.option === 'encoding');

/** The files that fail in one pass over a folder. Each keeps a row, so that one odd file does not stop the rest. */
export class UnreadableFiles {
  readonly #files: number;
  readonly #context: Context;
  #failed = 0;
  #undecodable = 0;

  constructor(files: number, context: Context) {
    this.#files = files;
    this.#context = context;
  }

  /**
   * Gives the note for the file's row. It throws the error again if that is no fault of one file: every file failed,
   * or most are in another encoding, so that the rest would be a biased few.
   */
  add(error: unknown): string {
    if (
      !(error instanceof WebtopicsError) ||
      error.code !== 'invalid-input' ||
      ++this.#failed === this.#files
    )
      throw error;
    if (isUndecodable(error) && ++this.#undecodable > this.#files / 2)
      throw new WebtopicsError(error.code, say`${error.parts} Most of the files have this fault.`, {
        cause: error,
      });
    if (this.#failed <= NOTED) this.#context.note(say`${error.parts} Its row is left empty.`);
    return error.message.split(/(?<=\.) (?=[A-Z])/)[0];
  }

  report(): void {
    if (this.#failed <= NOTED) return;
    this.#context.note(
      `In all, ${this.#failed.toLocaleString('en')} of the ${counted(this.#files, 'file')} cannot be read. Their rows have the status "unreadable", and say why.`,
    );
  }
}

/** The input with an empty row at its end for each file that `notes` names. */
export function withUnreadableRows(input: TextInput, notes: ReadonlyMap<string, string>): TextInput {
  if (notes.size === 0) return input;
  async function* documents(): AsyncGenerator<InputRow> {
    yield* input.documents;
    for (const [file, note] of notes) {
      const cells = input.columns.map((name) => (name === 'file' ? file : null));
      yield { id: file, text: '', metadata: { file }, cells, note };
    }
  }
  return { ...input, documents: { [Symbol.asyncIterator]: documents } };
}
