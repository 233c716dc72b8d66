import { checkOptions } from '../core/options.ts';
import { counted } from '../core/units.ts';
import type { Command } from 'commander';
import { WebtopicsError } from '../core/errors.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import { withEngine } from '../engine/open.ts';
import { loadModel, type LoadOptions, MAX_HEADER, readHeader } from '../formats/model-file/load.ts';
import { batchCounts, type CountFiles, readCounts } from '../formats/read/counts.ts';
import {
  type CountBatches,
  type Input,
  type InputFile,
  type InputRow,
  isMalletState,
  readMalletState,
  type ReadOptions,
  type TextInput,
} from '../formats/read/index.ts';
import { openInput } from '../formats/read/input.ts';
import type { Source } from '../formats/write/results.ts';
import type { Model } from '../models/model-types.ts';
import { buildCorpus, describeSummary, type TextOptions } from '../text/index.ts';
import { TEXT_OPTIONS } from '../text/options.ts';
import { misuse } from './errors.ts';
import { InputFiles, statOf } from './input-files.ts';
import { type OptionTable, READING, TEXT } from './option-tables.ts';
import { givenOptions } from './options.ts';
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

/** About what a row takes in memory. */
export function rowBytes({ text, cells }: InputRow): number {
  let bytes = 200 + 2 * text.length;
  for (const cell of cells) bytes += typeof cell === 'string' && cell !== text ? 50 + 4 * cell.length : 50;
  return bytes;
}

/** A file of counts has no use for text options. */
export function refuseTextOptions(given: TextOptions): void {
  const [option] = Object.keys(given);
  if (option === undefined) return;
  throw misuse(`${option} must be left out: the input holds counts, which are used as they are.`);
}

/** The steps that the commands share: options, input, corpus, model. */
export class Job implements Session {
  readonly terminal: Terminal;
  readonly signal: AbortSignal;
  readonly inputs = new InputFiles();
  readonly #command: Command;
  #files: InputFile[] = [];
  #reading: ReadOptions = {};
  /** The text columns of the model that was opened, and then of the input, if that is a table. */
  textColumns: readonly string[] | undefined;

  constructor({ terminal, signal }: Session, command: Command) {
    [this.terminal, this.signal, this.#command] = [terminal, signal, command];
    terminal.quiet = command.getOptionValue('quiet') === true;
  }

  options<Options>(table: OptionTable): Promise<Options> {
    return givenOptions(this.#command, table, this.inputs);
  }

  async textOptions(): Promise<TextOptions> {
    const options = await this.options<TextOptions>(TEXT);
    checkOptions('The command', TEXT_OPTIONS, options);
    return options;
  }

  /** Finds the GPU, if one is asked for, and the input's files. Call it after the options that name files. */
  async find(paths: readonly string[]): Promise<void> {
    if (this.#command.getOptionValue('backend') === 'webgpu') {
      const least = { topics: 1, documents: 1, words: 1, nonZeros: 1, documentTables: 1, wordTables: 1 };
      await withEngine({ backend: 'webgpu' }, least, (engine) => engine.finish());
    }
    this.#reading = await this.options(READING);
    this.#files = await this.inputs.all(paths, this.signal);
  }

  async #open(): Promise<TextInput | CountFiles> {
    this.terminal.note(...this.inputs.notes);
    const open = (name: string) => (statOf(name)?.isFile() ? this.inputs.file(name) : undefined);
    const options = { ...this.#reading, usualColumns: this.textColumns, open, signal: this.signal };
    const input = await openInput('The command', this.#files, options);
    const isTable =
      input.kind === 'texts' &&
      input.columns.length > 1 &&
      input.textColumns.every((name) => input.columns.includes(name));
    if (isTable && input.textColumns.length > 0) this.textColumns = input.textColumns;
    return input;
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
    this.terminal.note(...input.notes);
    return input;
  }

  /** One pass over the texts that shows its progress, and at its end the reader's notes. */
  async *rows(input: TextInput, onRow?: (row: InputRow) => void): AsyncGenerator<InputRow> {
    const { terminal } = this;
    let seen = 0;
    try {
      for await (const row of input.documents) {
        onRow?.(row);
        if (++seen % 100 === 0 || row.text.length > 10_000)
          terminal.progress(`Read ${counted(seen, 'text')}`);
        yield row;
      }
    } finally {
      terminal.note(...input.notes);
    }
    terminal.progress(`Read ${counted(seen, 'text')}`);
  }

  /** The input as a corpus. `inherited` options yield to those given, and are no fault for a file of counts. */
  async corpus(given: TextOptions, inherited?: TextOptions): Promise<{ corpus: Corpus; source?: Source }> {
    const input = await this.read();
    if (input.kind === 'counts') {
      refuseTextOptions(given);
      const { corpus } = input;
      const size = [counted(documentCount(corpus), 'document'), counted(corpus.vocabulary.length, 'word')];
      this.terminal.note(`Read the counts of ${size.join(' over ')}.`);
      return { corpus };
    }
    let kept: InputRow[] | undefined = this.#command.getOptionValue('out') ? [] : undefined;
    let bytes = 0;
    const keep = (row: InputRow) => {
      if (kept && (bytes += rowBytes(row)) > MAX_KEPT) kept = undefined;
      kept?.push(row);
    };
    const corpus = await buildCorpus(this.rows(input, keep), { ...inherited, ...given, signal: this.signal });
    this.terminal.note(...describeSummary(corpus.summary!));
    return { corpus, source: { ...input, documents: kept ?? input.documents } };
  }

  /** A model file of ours, or a MALLET state. */
  async model(path: string, options: LoadOptions = {}): Promise<Model> {
    const file = await this.inputs.file(path);
    if (await isMalletState(file)) return readMalletState(file, { signal: this.signal });
    try {
      // A file is read whole only if its header shows it to be a whole model.
      readHeader(file.read(0, 8 + MAX_HEADER), file.size);
      const model = loadModel(file.read(0, file.size), options);
      this.textColumns = model.text?.columns;
      return model;
    } catch (cause) {
      if (!(cause instanceof WebtopicsError && cause.code === 'invalid-model')) throw cause;
      throw new WebtopicsError(cause.code, `${path}: ${cause.message}`, { cause });
    }
  }
}
