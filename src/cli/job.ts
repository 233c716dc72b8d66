import type { Command } from 'commander';
import { WebtopicsError } from '../core/errors.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import { withEngine } from '../engine/open.ts';
import { loadModel, type LoadOptions, MAX_HEADER, readHeader } from '../formats/model-file/load.ts';
import {
  type Input,
  type InputFile,
  type InputRow,
  isMalletState,
  readInput,
  readMalletState,
  type ReadOptions,
  type TextInput,
} from '../formats/read/index.ts';
import type { Source } from '../formats/write/results.ts';
import type { Model } from '../models/model-types.ts';
import { buildCorpus, describeSummary, type TextOptions } from '../text/index.ts';
import { checkTextOptions } from '../text/options.ts';
import { misuse } from './errors.ts';
import { InputFiles, readBytes, statOf } from './input-files.ts';
import { type OptionTable, READING, TEXT } from './option-tables.ts';
import { givenOptions } from './options.ts';
import { count, type Terminal } from './terminal.ts';

/** What lasts as long as the process. */
export interface Session {
  readonly terminal: Terminal;
  readonly signal: AbortSignal;
}

/** Rows are kept for the exports up to about this many bytes. A larger input is read again instead. */
const MAX_KEPT = 400e6;
const ROW_BYTES = 300;

/** A file on disk is read whole only if its header shows it to be a whole model. */
async function modelBytes(path: string, file: InputFile): Promise<Uint8Array | ArrayBuffer> {
  if (path === '-' || !statOf(path)?.isFile()) return new Response(file.stream()).arrayBuffer();
  readHeader(readBytes(path, 0, 8 + MAX_HEADER), file.size!);
  return readBytes(path, 0, file.size!);
}

/** The steps that the commands share: options, input, corpus, model. */
export class Job implements Session {
  readonly terminal: Terminal;
  readonly signal: AbortSignal;
  readonly inputs = new InputFiles();
  readonly #command: Command;
  #files: InputFile[] = [];
  #reading: ReadOptions = {};

  constructor({ terminal, signal }: Session, command: Command) {
    [this.terminal, this.signal, this.#command] = [terminal, signal, command];
    terminal.quiet = command.getOptionValue('quiet') === true;
  }

  options<Options>(table: OptionTable): Promise<Options> {
    return givenOptions(this.#command, table, this.inputs);
  }

  async textOptions(): Promise<TextOptions> {
    const options = await this.options<TextOptions>(TEXT);
    checkTextOptions(options);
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

  async read(): Promise<Input> {
    this.terminal.note(...this.inputs.notes);
    const open = (name: string) => (statOf(name)?.isFile() ? this.inputs.file(name) : undefined);
    const input = await readInput(this.#files, { ...this.#reading, open, signal: this.signal });
    if (input.kind === 'counts') this.terminal.note(...input.notes);
    return input;
  }

  /** Gives the texts to `use`, showing progress, and returns its result with the rows for the exports. */
  async consume<T>(
    input: TextInput,
    use: (rows: AsyncIterable<InputRow>) => Promise<T>,
  ): Promise<[T, Source]> {
    const { terminal } = this;
    let kept: InputRow[] | undefined = [];
    async function* rows() {
      let [seen, bytes] = [0, 0];
      for await (const row of input.documents) {
        if ((bytes += 2 * row.text.length + ROW_BYTES) > MAX_KEPT) kept = undefined;
        kept?.push(row);
        if (++seen % 100 === 0 || row.text.length > 10_000) terminal.progress(`Read ${count(seen, 'text')}`);
        yield row;
      }
      terminal.progress(`Read ${count(seen, 'text')}`);
    }
    try {
      const result = await use(rows());
      const { columns, textColumns, idColumn } = input;
      return [result, { columns, textColumns, idColumn, documents: kept ?? input.documents }];
    } finally {
      terminal.note(...input.notes);
    }
  }

  /** The input as a corpus. `inherited` options yield to those given, and are no fault for a file of counts. */
  async corpus(given: TextOptions, inherited?: TextOptions): Promise<{ corpus: Corpus; source?: Source }> {
    const input = await this.read();
    if (input.kind === 'texts') {
      const options = { ...inherited, ...given, signal: this.signal };
      const [corpus, source] = await this.consume(input, (rows) => buildCorpus(rows, options));
      this.terminal.note(...describeSummary(corpus.summary!));
      return { corpus, source };
    }
    const [option] = Object.keys(given);
    if (option !== undefined) {
      throw misuse(`${option} must be left out: the input holds counts, which are used as they are.`);
    }
    const { corpus } = input;
    const size = [count(documentCount(corpus), 'document'), count(corpus.vocabulary.length, 'word')];
    this.terminal.note(`Read the counts of ${size.join(' over ')}.`);
    return { corpus };
  }

  /** A model file of ours, or a MALLET state. */
  async model(path: string, options: LoadOptions = {}): Promise<Model> {
    const file = await this.inputs.file(path);
    if (await isMalletState(file)) return readMalletState(file, { signal: this.signal });
    try {
      return loadModel(await modelBytes(path, file), options);
    } catch (cause) {
      if (!(cause instanceof WebtopicsError && cause.code === 'invalid-model')) throw cause;
      throw new WebtopicsError(cause.code, `${path}: ${cause.message}`, { cause });
    }
  }
}
