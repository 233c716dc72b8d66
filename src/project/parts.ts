// The large parts of a project as files: its texts, a corpus and a model. Each is encoded at most once, and fits share them.
import { WebtopicsError } from '../core/errors.ts';
import { nextTask } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { saveModel } from '../formats/index.ts';
import type { Members, NewFit, ReadableMembers, Source, Texts } from './data.ts';
import type { PartKind } from './part-kinds.ts';
import { ARRAY_MEMBERS, CORPUS, MODEL, type StoredRows, textsPart } from './schema.ts';

/** Texts are stored in parts of about this many characters, since one string cannot hold them all. */
const PART_LENGTH = 2_000_000;
const CELL_LENGTH = 30;

/** A member's name and content. A string is UTF-8. */
export type Entry = readonly [name: string, content: string | Uint8Array];
type Entries = Iterable<Entry> | AsyncIterable<Entry>;

async function* encodeTexts({ documents }: Texts): AsyncGenerator<Entry> {
  let rows: StoredRows = [];
  let length = 0;
  let parts = 0;
  for await (const { id, text, metadata, cells, note } of documents) {
    const textCell = cells.indexOf(text);
    rows.push(
      textCell < 0
        ? { id, text, metadata, cells: [...cells], note }
        : { id, text, metadata, cells: cells.with(textCell, null), textCell, note },
    );
    length += text.length + CELL_LENGTH * cells.length;
    if (length < PART_LENGTH) continue;
    yield [textsPart(parts++), JSON.stringify(rows)];
    [rows, length] = [[], 0];
    await nextTask();
  }
  if (rows.length > 0) yield [textsPart(parts), JSON.stringify(rows)];
}

function inOneString(description: object): string {
  try {
    return JSON.stringify(description);
  } catch (cause) {
    const message =
      'The ids and columns are too large for a project, which takes about 500 million characters of them. Keep only the columns you need.';
    throw new WebtopicsError('too-large', message, { cause });
  }
}

function* encodeCorpus(corpus: Corpus): Generator<Entry> {
  const { vocabulary, ids, metadata, duplicates, summary } = corpus;
  yield [CORPUS, inOneString({ vocabulary, ids, metadata, duplicates, summary })];
  const arrays = { ...corpus, ...corpus.sequence, ...corpus.passages };
  for (const [name, member] of Object.entries(ARRAY_MEMBERS)) {
    const array = arrays[name as keyof typeof ARRAY_MEMBERS];
    if (array) yield [member, new Uint8Array(array.buffer, array.byteOffset, array.byteLength)];
  }
}

function encodeModel(model: NewFit['model']): Entry[] {
  return [[MODEL, saveModel(model)]];
}

export class Part {
  /** Its members or, until they are needed, what makes them. That is then dropped, and with it the arrays that it holds. */
  #content: ReadableMembers | (() => Entries);
  #blobs?: Promise<Members>;

  constructor(content: ReadableMembers | (() => Entries)) {
    this.#content = content;
  }

  /** Its members one by one, without keeping them. */
  async *entries(): AsyncGenerator<Entry> {
    const content = this.#content;
    if (typeof content === 'function') return yield* content();
    for (const [name, member] of content) yield [name, new Uint8Array(await member.arrayBuffer())];
  }

  /** The same blobs each time, so that a store can tell what it has already. */
  blobs(): Promise<Members> {
    return (this.#blobs ??= this.#makeBlobs().catch((error: unknown) => {
      this.#blobs = undefined;
      throw error;
    }));
  }

  async #makeBlobs(): Promise<Members> {
    const content = this.#content;
    if (typeof content !== 'function' && [...content.values()].every((member) => member instanceof Blob))
      return content as Members;
    const blobs = new Map<string, Blob>();
    for await (const [name, bytes] of this.entries()) blobs.set(name, new Blob([bytes as BlobPart]));
    return (this.#content = blobs);
  }
}

export type Parts = Partial<Record<PartKind, Part>>;

/** The part of each source, corpus and model that has been encoded or decoded. None of these is ever altered. */
const known = new WeakMap<object, Part>();

/** What a source and its fit are stored as: each large value, with what turns it into members. */
export function encodersOf(source: Source, fit?: NewFit) {
  const corpus = fit?.corpus ?? (source.kind === 'counts' ? source.corpus : undefined);
  const encoders: { kind: PartKind; value: object; encode: () => Entries }[] = [];
  // Bound, since a closure would keep all three values alive for the sake of one.
  const add = <T extends object>(kind: PartKind, value: T, encode: (value: T) => Entries) =>
    encoders.push({ kind, value, encode: encode.bind(undefined, value) });
  if (source.kind === 'texts') add('texts', source, encodeTexts);
  if (corpus) add('corpus', corpus, encodeCorpus);
  if (fit) add('model', fit.model, encodeModel);
  return encoders;
}

export function partsOf(source: Source, fit?: NewFit): Parts {
  return Object.fromEntries(
    encodersOf(source, fit).map(({ kind, value, encode }) => {
      if (!known.has(value)) known.set(value, new Part(encode));
      return [kind, known.get(value)];
    }),
  );
}

/** Notes that these parts hold this source and fit already. */
export function rememberParts(parts: Parts, source: Source, fit?: NewFit): void {
  for (const { kind, value } of encodersOf(source, fit)) known.set(value, parts[kind]!);
}
