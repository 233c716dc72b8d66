import * as v from 'valibot';
import { messageOf, throwIfAborted, WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { checkCorpus } from '../corpus/validate.ts';
import { type InputRow, loadModel } from '../formats/index.ts';
import type { Model } from '../models/index.ts';
import type {
  Fit,
  FitRecord,
  OtherFit,
  ProjectData,
  ReadableMembers,
  Rows,
  Source,
  SourceRecord,
} from './data.ts';
import { Part, type Parts, partsOf, rememberParts } from './parts.ts';
import { PART_KINDS, PART_PREFIXES, type PartKind } from './part-kinds.ts';
import {
  ARRAY_MEMBERS,
  CORPUS,
  CorpusSchema,
  type Folders,
  HeadSchema,
  MANIFEST,
  ManifestSchema,
  MODEL,
  RowsSchema,
  textsPart,
  VERSION,
} from './schema.ts';
import { settingsFromVersion1 } from './settings.ts';

export function damaged(cause: unknown): WebtopicsError {
  const message = `This project is damaged or incomplete, and cannot be opened. Use another copy, or start again from your texts. (${messageOf(cause)})`;
  return new WebtopicsError('invalid-input', message, { cause });
}

function member(members: ReadableMembers, name: string) {
  const blob = members.get(name);
  if (!blob) throw new Error(`${name} is missing.`);
  return blob;
}

async function parse<Schema extends v.GenericSchema>(
  members: ReadableMembers,
  name: string,
  schema: Schema,
  reviver?: Parameters<typeof JSON.parse>[1],
) {
  const result = v.safeParse(schema, JSON.parse(await member(members, name).text(), reviver), {
    abortEarly: true,
  });
  if (result.success) return result.output;
  throw new Error(`${name} has no valid ${v.getDotPath(result.issues[0]) ?? 'content'}.`);
}

function agree(what: string, agrees: boolean): void {
  if (!agrees) throw new Error(`Its ${what} do not agree.`);
}

/** Whether `offsets` divides `items` things among `rows` rows. */
function divides(offsets: Uint32Array, rows: number, items: number): boolean {
  return (
    offsets.length === rows + 1 &&
    offsets[0] === 0 &&
    offsets[rows] === items &&
    offsets.every((offset, i) => i === 0 || offset >= offsets[i - 1])
  );
}

async function decodeCorpus(members: ReadableMembers, model: Model | undefined): Promise<Corpus> {
  const has = (name: keyof typeof ARRAY_MEMBERS) => members.has(ARRAY_MEMBERS[name]);
  const array = async (name: keyof typeof ARRAY_MEMBERS) =>
    new Uint32Array(await member(members, ARRAY_MEMBERS[name]).arrayBuffer());
  const corpus: Corpus = {
    ...(await parse(members, CORPUS, CorpusSchema)),
    offsets: await array('offsets'),
    words: await array('words'),
    counts: new Float32Array((await array('counts')).buffer),
    text: model?.text,
    textHashes: has('textHashes') ? await array('textHashes') : undefined,
    passages: has('sources') ? { sources: await array('sources'), spans: await array('spans') } : undefined,
    sequence: has('tokens')
      ? {
          tokens: await array('tokens'),
          sentenceOffsets: await array('sentenceOffsets'),
          documentOffsets: await array('documentOffsets'),
          sentenceSpans: has('sentenceSpans') ? await array('sentenceSpans') : undefined,
        }
      : undefined,
  };
  await checkCorpus(corpus, new Pacer());
  const { offsets, ids, metadata, passages, sequence, duplicates = [], vocabulary } = corpus;
  const D = offsets.length - 1;
  agree(
    'ids and documents',
    ids.length === D && (metadata ?? ids).length === D && duplicates.flat().every((d) => d < D),
  );
  agree('hashes and documents', (corpus.textHashes ?? ids).length === D);
  if (passages)
    agree('passages and documents', passages.sources.length === D && passages.spans.length === 2 * D);
  if (sequence) {
    const { tokens, sentenceOffsets, documentOffsets, sentenceSpans } = sequence;
    const S = sentenceOffsets.length - 1;
    agree(
      'sentences and documents',
      divides(documentOffsets, D, S) &&
        divides(sentenceOffsets, S, tokens.length) &&
        (sentenceSpans?.length ?? 2 * S) === 2 * S,
    );
    agree(
      'tokens and words',
      tokens.every((w) => w < vocabulary.length),
    );
  }
  if (model) {
    agree('model and documents', model.documentLengths.length === D);
    agree(
      'model and words',
      model.vocabulary.length === vocabulary.length &&
        model.vocabulary.every((word, w) => word === vocabulary[w]),
    );
  }
  return corpus;
}

/** The rows, a part at a time. */
async function* decodeRows(members: ReadableMembers, corpus: Corpus | undefined): AsyncGenerator<InputRow[]> {
  let texts = 0;
  try {
    for (let part = 0; members.has(textsPart(part)); part++) {
      const rows = await parse(members, textsPart(part), RowsSchema);
      texts += rows.length;
      yield rows.map(({ textCell, ...row }) =>
        textCell === undefined ? row : { ...row, cells: row.cells.with(textCell, row.text) },
      );
    }
    if (corpus)
      agree(
        'texts and documents',
        texts === (corpus.passages ? corpus.passages.sources.at(-1)! + 1 : corpus.ids.length),
      );
  } catch (cause) {
    throw damaged(cause);
  }
}

/** Makes a project's rows of a function that reads them. */
type TakeRows<Documents> = (read: () => AsyncIterable<InputRow[]>) => Promise<Documents>;

const refuse = (cause: unknown) => Promise.reject(damaged(cause));

async function holdRows(
  read: () => AsyncIterable<InputRow[]>,
  signal?: AbortSignal,
): Promise<readonly InputRow[]> {
  const parts: InputRow[][] = [];
  for await (const rows of read()) {
    throwIfAborted(signal);
    parts.push(rows);
  }
  return parts.flat();
}

async function decodeFit(members: ReadableMembers, record: FitRecord): Promise<Fit> {
  const model = loadModel(await member(members, MODEL).arrayBuffer());
  const { names, stability } = record;
  agree(
    'topics and names',
    names.length === model.topics && (stability?.byTopic ?? names).length === model.topics,
  );
  return { ...record, model, corpus: await decodeCorpus(members, model) };
}

async function decodeSource<Documents extends Rows>(
  members: ReadableMembers,
  record: SourceRecord,
  fit: Fit | undefined,
  takeRows: TakeRows<Documents>,
): Promise<Source<Documents>> {
  if (record.kind === 'counts')
    return { ...record, corpus: fit?.corpus ?? (await decodeCorpus(members, undefined).catch(refuse)) };
  return { ...record, documents: await takeRows(() => decodeRows(members, fit?.corpus)) };
}

/** The members in a folder whose names start so, under their names within it. */
function within(members: ReadableMembers, folder: string, prefix = ''): ReadableMembers {
  const found = [...members].filter(([name]) => name.startsWith(folder + prefix));
  return new Map(found.map(([name, content]) => [name.slice(folder.length), content]));
}

/** A function that gives the parts in some folders. A part that several fits share is one object. */
function partFinder(members: ReadableMembers): (folders: Folders) => Parts {
  const found = new Map<string, Part>();
  function partIn(folder: string, kind: PartKind): Part {
    const key = folder + kind;
    if (!found.has(key)) found.set(key, new Part(within(members, folder, PART_PREFIXES[kind])));
    return found.get(key)!;
  }
  return (folders) =>
    Object.fromEntries(
      Object.entries(folders).map(([kind, folder]) => [kind, partIn(folder, kind as PartKind)]),
    );
}

async function membersOf(parts: Parts): Promise<ReadableMembers> {
  const all = await Promise.all(Object.values(parts).map((part) => part.blobs()));
  return new Map(all.flatMap((members) => [...members]));
}

async function readManifest(members: ReadableMembers) {
  const { version } = await parse(members, MANIFEST, HeadSchema).catch(refuse);
  if (version > VERSION) {
    const message = `This project has version ${version}, and this webtopics reads up to ${VERSION}. Open it in a newer webtopics.`;
    throw new WebtopicsError('invalid-input', message);
  }
  const upgrade = (key: string, value: Parameters<typeof settingsFromVersion1>[0]) =>
    version === 1 && key === 'settings' ? settingsFromVersion1(value) : value;
  await memberNames(members);
  return parse(members, MANIFEST, ManifestSchema, upgrade).catch(refuse);
}

async function decode<Documents extends Rows>(
  members: ReadableMembers,
  takeRows: TakeRows<Documents>,
): Promise<ProjectData<Documents>> {
  const manifest = await readManifest(members);
  const { name, settings, ownTokenizer, sampled, search, comparison, report, nextSource: next } = manifest;
  const findParts = partFinder(members);
  const fit = manifest.fit && (await decodeFit(members, manifest.fit).catch(refuse));
  const source = await decodeSource(members, manifest.source, fit, takeRows);
  rememberParts(findParts(Object.fromEntries(PART_KINDS.map((kind) => [kind, '']))), source, fit);
  let nextSource: Source<Documents> | undefined;
  if (next) {
    const { texts, corpus } = next.folders;
    nextSource = await decodeSource(within(members, texts ?? corpus ?? ''), next.source, undefined, takeRows);
    rememberParts(findParts(next.folders), nextSource);
  }
  const otherFits = manifest.otherFits?.map(({ folders, ...other }) => ({
    ...other,
    parts: findParts(folders),
  }));
  return {
    name,
    settings,
    source,
    fit,
    search,
    ...(manifest.unfinishedSearch && { unfinishedSearch: manifest.unfinishedSearch }),
    ...(ownTokenizer && { lacksTokenizer: true }),
    ...(sampled && { sampled }),
    ...(comparison && { comparison }),
    ...(report && { report }),
    ...(nextSource && { nextSource }),
    ...(otherFits && { otherFits }),
  };
}

/** Reads members as data and checks them against each other. Nothing in them is run. */
export function decodeProject(
  members: ReadableMembers,
  signal?: AbortSignal,
): Promise<ProjectData<readonly InputRow[]>> {
  return decode(members, (read) => holdRows(read, signal));
}

/** One of a project's other fits, and what it is of. Rows that it shares with `present` are not read again. */
export async function decodeOtherFit(
  other: OtherFit,
  present: Source,
): Promise<{ fit: Fit; source: Source }> {
  const members = await membersOf(other.parts);
  const fit = await decodeFit(members, other.fit).catch(refuse);
  const isShared = present.kind === 'texts' && partsOf(present).texts === other.parts.texts;
  const takeRows: TakeRows<Rows> = isShared ? async () => present.documents : holdRows;
  const source = await decodeSource(members, other.source, fit, takeRows);
  rememberParts(other.parts, source, fit);
  return { fit, source };
}

export async function decodeOtherModel({ parts: { model } }: OtherFit): Promise<Model> {
  return membersOf({ ...(model && { model }) })
    .then(async (members) => loadModel(await member(members, MODEL).arrayBuffer()))
    .catch(refuse);
}

/** The same, but the texts are read only when they are used, and are not held. */
export function decodeProjectLazily(members: ReadableMembers): Promise<ProjectData> {
  return decode(members, async (read) => ({
    async *[Symbol.asyncIterator]() {
      for await (const rows of read()) yield* rows;
    },
  }));
}

/** The names of all a project's members, which must be there. */
export async function memberNames(members: ReadableMembers): Promise<string[]> {
  try {
    const { members: listed } = await parse(members, MANIFEST, v.pick(ManifestSchema, ['members']));
    for (const name of listed) member(members, name);
    return [...listed, MANIFEST];
  } catch (cause) {
    throw damaged(cause);
  }
}
