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

type Entry = readonly [name: string, content: Blob];

/** A list of priors may be a typed array, which JSON would write as an object. */
const asList = (_: string, value: unknown) =>
  ArrayBuffer.isView(value) ? [...(value as Float32Array)] : value;
const json = (value: unknown, replacer?: typeof asList) => new Blob([JSON.stringify(value, replacer)]);

async function encodeTexts({ documents }: Texts): Promise<Entry[]> {
  const parts: Entry[] = [];
  let rows: StoredRows = [];
  let length = 0;
  for await (const { id, text, metadata, cells } of documents) {
    const textCell = cells.indexOf(text);
    rows.push(
      textCell < 0
        ? { id, text, metadata, cells: [...cells] }
        : { id, text, metadata, cells: cells.with(textCell, null), textCell },
    );
    length += text.length + CELL_LENGTH * cells.length;
    if (length < PART_LENGTH) continue;
    parts.push([textsPart(parts.length), json(rows)]);
    [rows, length] = [[], 0];
    await nextTask();
  }
  if (rows.length > 0) parts.push([textsPart(parts.length), json(rows)]);
  return parts;
}

function encodeCorpus(corpus: Corpus): Entry[] {
  const { vocabulary, ids, metadata, duplicates, summary } = corpus;
  const arrays = { ...corpus, ...corpus.sequence, ...corpus.passages };
  const names = Object.keys(ARRAY_MEMBERS) as (keyof typeof ARRAY_MEMBERS)[];
  return [
    [CORPUS, json({ vocabulary, ids, metadata, duplicates, summary })],
    ...names.flatMap((name): Entry[] =>
      arrays[name] ? [[ARRAY_MEMBERS[name], new Blob([arrays[name] as Uint32Array<ArrayBuffer>])]] : [],
    ),
  ];
}

/** Turns projects into members. A part that has not changed gives the same blobs, so it need not be stored again. */
export class ProjectEncoder {
  readonly #known = new WeakMap<object, readonly Entry[]>();

  async #entries<T extends object>(part: T | undefined, encode: (part: T) => Entry[] | Promise<Entry[]>) {
    if (part && !this.#known.has(part)) this.#known.set(part, await encode(part));
    return part ? this.#known.get(part)! : [];
  }

  async encode({ name, settings, lacksTokenizer, source, fit, search }: ProjectData): Promise<Members> {
    const texts = await this.#entries(source.kind === 'texts' ? source : undefined, encodeTexts);
    const corpus = await this.#entries(source.kind === 'counts' ? source.corpus : fit?.corpus, encodeCorpus);
    const model = await this.#entries(fit?.model, (fitted) => [[MODEL, new Blob([saveModel(fitted)])]]);
    const { kind, notes } = source;
    const parts = [...texts, ...corpus, ...model];
    const manifest = {
      format: FORMAT,
      version: VERSION,
      name,
      members: parts.map(([member]) => member),
      settings,
      ownTokenizer: lacksTokenizer || settings.text.tokenizer ? true : undefined,
      source:
        source.kind === 'texts'
          ? {
              kind,
              notes,
              parts: texts.length,
              columns: source.columns,
              textColumns: source.textColumns,
              idColumn: source.idColumn,
            }
          : { kind, notes },
      fit: fit && { settings: fit.settings, names: fit.names, stability: fit.stability },
      search,
    } satisfies Record<keyof Manifest, unknown>;
    return new Map([[MANIFEST, json(manifest, asList)], ...parts]);
  }
}
