import type { Fit, FitRecord, Members, ProjectData, Source, SourceRecord } from './data.ts';
import { encodersOf, type Entry, type Part, type Parts, partsOf } from './parts.ts';
import { type Folders, FORMAT, type Manifest, MANIFEST, VERSION } from './schema.ts';

/** A list of priors may be a typed array, which JSON would write as an object. */
const asList = (_: string, value: unknown) =>
  ArrayBuffer.isView(value) ? [...(value as Float32Array)] : value;

export function recordOfSource(source: Source): SourceRecord {
  const { notes, reading } = source;
  if (source.kind === 'counts') return { kind: 'counts', notes, reading };
  const { columns, textColumns, idColumn, where } = source;
  return {
    kind: 'texts',
    notes,
    reading,
    columns,
    textColumns,
    idColumn,
    ...(where?.length && { where: [...where] }),
  };
}

export function recordOfFit({ settings, names, stability, number, origin }: Fit): FitRecord {
  return { settings, names, stability, number, origin };
}

/** Puts each part in the folder of the first that has it. */
function layOut({ source, fit, nextSource, otherFits }: ProjectData) {
  const folders = new Map<Part, string>();
  function place(parts: Parts, folder: string): Folders {
    for (const part of Object.values(parts)) if (!folders.has(part)) folders.set(part, folder);
    return Object.fromEntries(Object.entries(parts).map(([kind, part]) => [kind, folders.get(part)]));
  }
  place(partsOf(source, fit), '');
  return {
    folders,
    otherFits: otherFits?.map(({ parts, ...other }) => ({
      ...other,
      folders: place(parts, `fits/${other.fit.number}/`),
    })),
    nextSource: nextSource && {
      source: recordOfSource(nextSource),
      folders: place(partsOf(nextSource), 'next/'),
    },
  };
}

function encodeManifest(data: ProjectData, members: readonly string[]): string {
  const { name, settings, lacksTokenizer, source, sampled, fit, search, comparison, report } = data;
  const { otherFits, nextSource } = layOut(data);
  const manifest = {
    format: FORMAT,
    version: VERSION,
    name,
    members,
    settings,
    ownTokenizer: lacksTokenizer || settings.text.tokenizer ? true : undefined,
    source: recordOfSource(source),
    sampled,
    fit: fit && recordOfFit(fit),
    nextSource,
    otherFits,
    search,
    unfinishedSearch: data.unfinishedSearch,
    comparison,
    report,
  } satisfies Record<keyof Manifest, unknown>;
  return JSON.stringify(manifest, asList);
}

/** A project's members one by one, so that they need never be held together. */
export async function* projectEntries(data: ProjectData): AsyncGenerator<Entry> {
  const present = encodersOf(data.source, data.fit).map(({ encode }) => ({ folder: '', entries: encode }));
  const others = [...layOut(data).folders]
    .filter(([, folder]) => folder !== '')
    .map(([part, folder]) => ({ folder, entries: () => part.entries() }));
  const names: string[] = [];
  for (const { folder, entries } of [...present, ...others]) {
    for await (const [name, content] of entries()) {
      names.push(folder + name);
      yield [folder + name, content];
    }
  }
  yield [MANIFEST, encodeManifest(data, names)];
}

/** A project's members. A part that has not changed gives the same blobs, so it need not be stored again. */
export async function encodeProject(data: ProjectData): Promise<Members> {
  const members = new Map<string, Blob>();
  for (const [part, folder] of layOut(data).folders)
    for (const [name, blob] of await part.blobs()) members.set(folder + name, blob);
  return new Map([[MANIFEST, new Blob([encodeManifest(data, [...members.keys()])])], ...members]);
}
