import { WebtopicsError } from '../core/errors.ts';
import { nextTask } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { saveModel } from '../formats/index.ts';
import type { Members, ProjectData, Texts } from './data.ts';
import {
  ARRAY_MEMBERS,
  CORPUS,
  FORMAT,
  type Manifest,
  MANIFEST,
  MODEL,
  type StoredRows,
  textsPart,
  VERSION,
} from './schema.ts';

/** Texts are stored in parts of about this many characters, since one string cannot hold them all. */
const PART_LENGTH = 2_000_000;
const CELL_LENGTH = 30;

/** A member's name and content. A string is UTF-8. */
export type Entry = readonly [name: string, content: string | Uint8Array];
type Entries = Iterable<Entry> | AsyncIterable<Entry>;

/** A list of priors may be a typed array, which JSON would write as an object. */
const asList = (_: string, value: unknown) =>
  ArrayBuffer.isView(value) ? [...(value as Float32Array)] : value;

async function* encodeTexts({ documents }: Texts): AsyncGenerator<Entry> {
  let rows: StoredRows = [];
  let length = 0;
  let parts = 0;
  for await (const { id, text, metadata, cells } of documents) {
    const textCell = cells.indexOf(text);
    rows.push(
      textCell < 0
        ? { id, text, metadata, cells: [...cells] }
        : { id, text, metadata, cells: cells.with(textCell, null), textCell },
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

/** The large parts of a project, each with what turns it into members. */
function partsOf({ source, fit }: ProjectData): { part: object; encode: () => Entries }[] {
  const corpus = fit?.corpus ?? (source.kind === 'counts' ? source.corpus : undefined);
  return [
    source.kind === 'texts' && { part: source, encode: () => encodeTexts(source) },
    corpus && { part: corpus, encode: () => encodeCorpus(corpus) },
    fit && { part: fit.model, encode: (): Entry[] => [[MODEL, saveModel(fit.model)]] },
  ].filter((entry) => !!entry);
}

function encodeManifest(data: ProjectData, members: readonly string[]): string {
  const { name, settings, lacksTokenizer, source, sampled, fit, search, comparison, report } = data;
  const { kind, notes } = source;
  const manifest = {
    format: FORMAT,
    version: VERSION,
    name,
    members,
    settings,
    ownTokenizer: lacksTokenizer || settings.text.tokenizer ? true : undefined,
    source:
      source.kind === 'texts'
        ? {
            kind,
            notes,
            parts: members.filter((member, i) => member === textsPart(i)).length,
            columns: source.columns,
            textColumns: source.textColumns,
            idColumn: source.idColumn,
            ...(source.where?.length && { where: [...source.where] }),
          }
        : { kind, notes },
    sampled,
    fit: fit && { settings: fit.settings, names: fit.names, stability: fit.stability },
    search,
    comparison,
    report,
  } satisfies Record<keyof Manifest, unknown>;
  return JSON.stringify(manifest, asList);
}

/** A project's members one by one, so that they need never be held together. */
export async function* projectEntries(data: ProjectData): AsyncGenerator<Entry> {
  const names: string[] = [];
  for (const { encode } of partsOf(data)) {
    for await (const entry of encode()) {
      names.push(entry[0]);
      yield entry;
    }
  }
  yield [MANIFEST, encodeManifest(data, names)];
}

/** Turns projects into members. A part that has not changed gives the same blobs, so it need not be stored again. */
export class ProjectEncoder {
  readonly #known = new WeakMap<object, readonly (readonly [string, Blob])[]>();

  async encode(data: ProjectData): Promise<Members> {
    const members: (readonly [string, Blob])[] = [];
    for (const { part, encode } of partsOf(data)) {
      if (!this.#known.has(part)) {
        const blobs: [string, Blob][] = [];
        for await (const [name, content] of encode()) blobs.push([name, new Blob([content as BlobPart])]);
        this.#known.set(part, blobs);
      }
      members.push(...this.#known.get(part)!);
    }
    const names = members.map(([name]) => name);
    return new Map([[MANIFEST, new Blob([encodeManifest(data, names)])], ...members]);
  }
}
