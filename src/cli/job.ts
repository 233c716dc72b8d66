import { basename, join, resolve } from 'node:path';
import type { OptionTable } from '../core/options.ts';
import { counted } from '../core/units.ts';
import type { Command } from 'commander';
import { WebtopicsError } from '../core/errors.ts';
import { documentCount } from '../corpus/counts.ts';
import { withEngine } from '../engine/open.ts';
import { MAX_HEADER } from '../formats/model-file/container.ts';
import { loadModel, type LoadOptions } from '../formats/model-file/load.ts';
import { readHeader } from '../formats/model-file/read.ts';
import { batchCounts, type CountFiles, readCounts } from '../formats/read/counts.ts';
import {
  type CountBatches,
  type Input,
  type InputFile,
  type InputRow,
  isMalletState,
  type Notes,
  READ_OPTIONS,
  readMalletState,
  type ReadOptions,
  type TextInput,
} from '../formats/read/index.ts';
import { openInput } from '../formats/read/input.ts';
import { MODEL_NAME } from '../formats/write/exports.ts';
import type { Model } from '../models/model-types.ts';
import type { Rows } from '../project/data.ts';
import { createProject, type ProjectOptions } from '../project/open.ts';
import type { Project } from '../project/project.ts';
import { describeSummary } from '../text/index.ts';
import { readFlags, withFlags } from './flags.ts';
import { InputFiles, statOf } from './input-files.ts';
import { CHECKPOINT } from './output-names.ts';
import { type Terminal } from './terminal.ts';

/** What lasts as long as the process. */
export interface Session {
  readonly terminal: Terminal;
  readonly signal: AbortSignal;
}

/** Rows are kept for the exports up to about this many bytes. A larger input is read again instead. */
const MAX_KEPT = 400e6;

/** The most documents in a piece of a streamed input. */
export const PIECE_DOCUMENTS = 10_000;

export const CUT_UNASKED =
  'These texts are long, so they were cut into passages. To fit them whole, add --no-passages.';

/** About what a row takes in memory. */
export function rowBytes({ text, cells }: InputRow): number {
  let bytes = 200 + 2 * text.length;
  for (const cell of cells) bytes += typeof cell === 'string' && cell !== text ? 50 + 4 * cell.length : 50;
  return bytes;
}

function lacksModel(folder: string): WebtopicsError {
  const advice = statOf(join(folder, CHECKPOINT))
    ? 'Its fit was interrupted: repeat that command with --resume.'
    : 'Name the folder that `webtopics fit --out` wrote.';
  return new WebtopicsError('invalid-input', `The folder ${folder} has no ${MODEL_NAME}. ${advice}`);
}

/** The steps that the commands share: options, input, corpus, model. */
export class Job implements Session {
  readonly terminal: Terminal;
  readonly signal: AbortSignal;
  readonly inputs = new InputFiles();
  readonly #command: Command;
  #files: InputFile[] = [];
  #reading: ReadOptions = {};
  /** The text columns of the model that was opened. */
  #usualColumns: readonly string[] | undefined;

  constructor({ terminal, signal }: Session, command: Command) {
    this.terminal = terminal;
    this.signal = signal;
    this.#command = command;
    terminal.quiet = command.getOptionValue('quiet') === true;
  }

  /** What to call a project on the input. It has no path, since a project may be passed on. */
  get inputName(): string {
    const [first = '-'] = this.inputs.roots;
    return first === '-' ? 'Standard input' : basename(resolve(first)).replace(/(?<=.)\..*$/, '');
  }

  options<Options>(table: OptionTable): Promise<Options> {
    return readFlags(this.#command, table, this.inputs);
  }

  /** Finds the GPU, if one is asked for, and the input's files. Call it after the options that name files. */
  async find(paths: readonly string[]): Promise<void> {
    if (this.#command.getOptionValue('backend') === 'webgpu') {
      const least = { topics: 1, documents: 1, words: 1, nonZeros: 1, documentTables: 1, wordTables: 1 };
      await withEngine({ backend: 'webgpu' }, least, (engine) => engine.finish());
    }
    this.#reading = await this.options(READ_OPTIONS);
    this.#files = await this.inputs.all(paths, this.signal);
  }

  async #open(): Promise<TextInput | CountFiles> {
    this.terminal.note(...this.inputs.notes);
    const open = (name: string) => (statOf(name)?.isFile() ? this.inputs.file(name) : undefined);
    const options = { ...this.#reading, usualColumns: this.#usualColumns, open, signal: this.signal };
    return openInput('The command', this.#files, options);
  }

  /** The input, to be read in pieces. Its notes are complete after the first pass. */
  async stream(): Promise<TextInput | CountBatches> {
    const input = await this.#open();
    return input.kind === 'texts' ? input : batchCounts(input, PIECE_DOCUMENTS);
  }

  /** The input, with counts read whole. */
  async read(): Promise<Input> {
    const opened = await this.#open();
    if (opened.kind === 'texts') return opened;
    const input = await readCounts(opened);
    this.tell(input);
    return input;
  }

  tell({ messages }: Notes): void {
    this.terminal.note(...messages.map(withFlags));
  }

  /** The texts. The first pass shows its progress and the reader's notes; with `keep`, later ones come from memory. */
  rows(input: TextInput, keep = false): AsyncIterable<InputRow> {
    const { terminal } = this;
    const tell = () => this.tell(input);
    let later: Rows | undefined;
    async function* first(): AsyncGenerator<InputRow> {
      const kept: InputRow[] = [];
      let seen = 0;
      let bytes = keep ? 0 : Infinity;
      later = input.documents;
      try {
        for await (const row of input.documents) {
          if ((bytes += rowBytes(row)) <= MAX_KEPT) kept.push(row);
          else kept.length = 0;
          if (++seen % 100 === 0 || row.text.length > 10_000)
            terminal.progress(`Read ${counted(seen, 'text')}`);
          yield row;
        }
      } finally {
        tell();
      }
      terminal.progress(`Read ${counted(seen, 'text')}`);
      if (bytes <= MAX_KEPT) later = kept;
    }
    return {
      async *[Symbol.asyncIterator]() {
        yield* later ?? first();
      },
    };
  }

  /** A project on the input, whose corpus is built and described. */
  async project(options: ProjectOptions): Promise<Project> {
    const input = await this.read();
    const keep = this.#command.getOptionValue('out') !== undefined;
    const project = await createProject(
      input.kind === 'texts' ? { ...input, documents: this.rows(input, keep) } : input,
      { name: this.inputName, ...options },
    );
    const corpus = await project.corpus({ signal: this.signal });
    const size = `${counted(documentCount(corpus), 'document')} over ${counted(corpus.vocabulary.length, 'word')}`;
    if (project.isCutUnasked) this.terminal.note(CUT_UNASKED);
    this.terminal.note(
      ...(corpus.summary ? describeSummary(corpus.summary) : [`Read the counts of ${size}.`]),
    );
    return project;
  }

  /** A model file of ours, the folder of a fit, or a MALLET state. */
  async model(given: string, options: LoadOptions = {}): Promise<Model> {
    const isFolder = statOf(given)?.isDirectory();
    const path = isFolder ? join(given, MODEL_NAME) : given;
    if (isFolder && !statOf(path)) throw lacksModel(given);
    const file = await this.inputs.file(path);
    if (await isMalletState(file)) return readMalletState(file, { signal: this.signal });
    try {
      // A file is read whole only if its header shows it to be a whole model.
      readHeader(file.read(0, 8 + MAX_HEADER), file.size);
      const model = loadModel(file.read(0, file.size), options);
      this.#usualColumns = model.text?.columns;
      return model;
    } catch (cause) {
      if (!(cause instanceof WebtopicsError && cause.code === 'invalid-model')) throw cause;
      throw new WebtopicsError(cause.code, `${path}: ${cause.message}`, { cause });
    }
  }
}
