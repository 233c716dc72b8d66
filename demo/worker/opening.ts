// The ways in which a project is made ready. None of them touches the project that is open.
import { fileFrom } from '../../src/formats/index.ts';
import { decodeProject } from '../../src/project/decode.ts';
import { openProject } from '../../src/project/open.ts';
import { Project } from '../../src/project/project.ts';
import { KeptProject } from './kept-project.ts';
import { Originals } from './originals.ts';
import { ServedFit } from './served-fit.ts';
import { type Shelf, ShelfKeeper } from './shelf.ts';
import {
  type HeldProject,
  type NamedFile,
  nameOf,
  type Reading,
  readSource,
  type Source,
  startProject,
  tableFile,
} from './sources.ts';

interface ReadWatch {
  readonly signal: AbortSignal;
  readonly onRead: (texts: number) => void;
}

async function readOriginals(
  originals: Originals,
  reading: Reading,
  { signal, onRead }: ReadWatch,
): Promise<Source> {
  const source = await readSource(originals.files, reading, signal, onRead);
  return { ...source, reading: originals.record(reading) };
}

async function asNew(project: HeldProject, shelf: Shelf, originals?: Originals): Promise<KeptProject> {
  project.setName(await shelf.unusedName(project.data.name));
  return new KeptProject(project, { shelf, keeper: new ShelfKeeper(shelf), originals });
}

export async function fromTexts(
  files: readonly NamedFile[],
  reading: Reading,
  shelf: Shelf,
  watch: ReadWatch,
): Promise<KeptProject> {
  const originals = new Originals(files);
  return asNew(
    await startProject(nameOf(files), await readOriginals(originals, reading, watch)),
    shelf,
    originals,
  );
}

export async function fromProjectFile(
  file: NamedFile,
  shelf: Shelf,
  signal: AbortSignal,
): Promise<KeptProject> {
  const project = await openProject(fileFrom(...file), { signal });
  if (!project.data.name) project.setName(nameOf([file]));
  return asNew(project, shelf);
}

export async function fromShelf(id: string, shelf: Shelf, signal: AbortSignal): Promise<KeptProject> {
  const { members, keeper } = await shelf.open(id);
  const project = new Project(await decodeProject(members, signal));
  return new KeptProject(project, {
    shelf,
    keeper,
    originals: await Originals.from(members),
    isStored: true,
  });
}

/** The fit that `webtopics open` serves, which is saved there and never in the browser. */
export async function fromServer(
  url: string,
  edits: string | undefined,
  shelf: Shelf,
  signal: AbortSignal,
): Promise<KeptProject> {
  const keeper = new ServedFit(url);
  const project = await openProject(fileFrom('The fit', await keeper.load(edits, signal)), { signal });
  return new KeptProject(project, { shelf, keeper, isStored: true });
}

/** A project's input, read in another way. Without its files, only other columns of its table can be chosen. */
export async function readAgain(
  { project, originals }: KeptProject,
  reading: Reading,
  watch: ReadWatch,
): Promise<Source> {
  if (originals) return readOriginals(originals, reading, watch);
  const { nextSource: source = project.data.source } = project.data;
  if (source.kind === 'counts') throw new Error('The files of these counts are not kept. Choose them again.');
  const { textColumn, idColumn } = reading;
  const read = await readSource([tableFile(source)], { textColumn, idColumn }, watch.signal, watch.onRead);
  return { ...read, ...(source.where && { where: source.where }) };
}
