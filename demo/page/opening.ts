import { batch, computed, effect, signal } from '@preact/signals';
import { proxy } from 'comlink';
import sampleUrl from 'virtual:sample?url';
import { counted } from '../../src/core/units.ts';
import { EXTENSION, type Settings } from '../../src/project/data.ts';
import { chooseTopic, firstTab } from '../../src/views/board.ts';
import type { ProjectAddress } from '../worker/keeper.ts';
import type { ProjectView } from '../worker/project-view.ts';
import type { Shelved } from '../worker/shelf.ts';
import type { NamedFile, Reading } from '../worker/sources.ts';
import { ask } from './asking.ts';
import { addressInBar, isArrival, onStoreChange, servedFit, setAddress, tellOtherTabs } from './browser.ts';
import { address, keepAt, onceSafe, refresh, save, saving, shelved } from './saving.ts';
import { focus, project, screen, settings, show, task } from './state.ts';
import { type Handle, run } from './tasks.ts';
import { session, showFault } from './worker.ts';

export const SAMPLE_FILE = 'State of the Union.jsonl.gz';
/** Words that would otherwise head half of the sample's topics. */
const SAMPLE_STOP_WORDS = 'government congress united states country great year years last'.split(' ');
const FILES_A_MESSAGE = 500;

/** How the files that could not be read were last tried. */
export const refused = signal<Reading>();
/** A way to read the open project's files that failed. The form keeps it, since a join may need two fields. */
export const unapplied = signal<Reading>();

/** What has been pasted, until it becomes a project. */
export const pasted = signal('');
export const hasPasted = computed(() => /\S/.test(pasted.value));

// To look at the open project's topics is to go on with it.
effect(() => {
  if (screen.value === 'topics') refused.value = undefined;
});

let opened = Promise.resolve(true);

/** Waits for an opening under way, and says whether it worked. */
export async function whenOpen(): Promise<boolean> {
  return task.value?.kind !== 'open' || opened;
}

/** A project that the worker has made ready. */
interface Ready {
  readonly view: ProjectView;
  /** Whether it is yet to be stored. */
  readonly isNew?: boolean;
  /** Whether it is the open project as another tab has left it, so that the reader keeps their place. */
  readonly isSame?: boolean;
  /** For texts that were just read: the words to remove from the start. They are no secret, so a report shows them. */
  readonly stopWords?: readonly string[];
}

/** Puts the ready project in the open one's place, in the worker and on the page, in one step. */
function enter(ready: Ready | undefined, fitBefore: Settings['fit'], isStep: boolean): void {
  let view = ready?.view;
  void session.enter();
  if (view && ready?.stopWords) {
    const { stopWords } = ready;
    // What was chosen before the texts were there still holds for them.
    const chosen = Object.entries(settings.value.fit).filter(
      ([name, value]) => value !== undefined && value !== fitBefore[name as keyof Settings['fit']],
    );
    let { text } = view.settings;
    if (stopWords.length > 0) {
      text = { ...text, stopWords };
      void session.setReportOptions({ readableWords: stopWords });
    }
    view = { ...view, settings: { text, fit: { ...view.settings.fit, ...Object.fromEntries(chosen) } } };
    void session.edit(view.settings);
  }
  const isSame = ready?.isSame;
  const staysOnTexts = isSame && screen.value === 'texts';
  batch(() => {
    if (!isSame) {
      focus.tab.value = firstTab(view?.fit?.names.length ?? 0);
      chooseTopic(focus, 0);
      focus.word.value = undefined;
    }
    refused.value = unapplied.value = undefined;
    keepAt(view, isStep);
    show(view);
    if (staysOnTexts) screen.value = 'texts';
    if (ready?.isNew) void save();
  });
  void refresh();
}

/** Leaves the open project for the one that `load` makes ready, or for none, once that loses nothing. */
function open(load: (handle: Handle) => Promise<Ready | undefined>, isStep = true): Promise<boolean> {
  let isEntered = false;
  const work = async (handle: Handle) => {
    const fitBefore = project.value ? settings.value.fit : {};
    const ready = await load(handle);
    if (handle.live())
      isEntered = await onceSafe(
        () => project.value!.name,
        handle.live,
        () => enter(ready, fitBefore, isStep),
      );
  };
  return (opened = run({ kind: 'open', text: 'Opening…' }, work).then(() => isEntered));
}

const watchReading = ({ update }: Handle) =>
  proxy((texts: number) => update({ kind: 'open', text: `Reading… ${counted(texts, 'text')}` }));

/** Reads the files last given. */
async function read(options: Reading, handle: Handle, stopWords: Ready['stopWords'] = []): Promise<Ready> {
  const view = await session.readyTexts(options, watchReading(handle)).catch((error: unknown) => {
    if (handle.live()) [refused.value, screen.value] = [options, 'texts'];
    throw error;
  });
  return { view, isNew: true, stopWords };
}

export function openFiles(
  listing: readonly NamedFile[] | Promise<readonly NamedFile[]>,
  stopWords?: Ready['stopWords'],
): Promise<boolean> {
  refused.value = undefined;
  return open(async (handle) => {
    const files = await listing;
    if (files.length === 0) throw new Error('There are no files in that folder.');
    for (let i = 0; i < files.length && handle.live(); i += FILES_A_MESSAGE)
      await session.takeFiles(files.slice(i, i + FILES_A_MESSAGE), i === 0);
    if (!handle.live()) return undefined;
    if (files.length > 1 || !files[0][0].toLowerCase().endsWith(EXTENSION))
      return read({}, handle, stopWords);
    return { view: await session.readyProjectFile(), isNew: true };
  });
}

export async function openPasted(): Promise<boolean> {
  const text = pasted.value;
  const isOpen = await openFiles([['Pasted text', new Blob([text])]]);
  if (isOpen && pasted.value === text) pasted.value = '';
  return isOpen;
}

export function retryRefused(changes: Reading): Promise<boolean> {
  return open((handle) => read({ ...refused.value, ...changes }, handle));
}

async function useReading(): Promise<void> {
  const applied = session.useReading();
  void save();
  const input = await applied;
  project.value = { ...project.value!, ...input };
  unapplied.value = undefined;
}

/** Reads the open project's files in another way. Its fits stay as they are, and the next one takes the new texts. */
export function readAgain(changes: Reading): Promise<boolean> {
  const options = { ...project.value!.reading, ...changes };
  return (opened = run({ kind: 'open', text: 'Reading…' }, async (handle) => {
    await session.readAgain(options, watchReading(handle)).catch((error: unknown) => {
      if (handle.live()) unapplied.value = options;
      throw error;
    });
    if (handle.live()) await useReading();
  }));
}

/** Returns to the texts as the present fit has them. */
export function takeBackReading(): Promise<boolean> {
  return (opened = run({ kind: 'open', text: 'Going back…' }, async () => {
    void session.cancel();
    await useReading();
  }));
}

async function fetchSample(): Promise<NamedFile[]> {
  const response = await fetch(sampleUrl).catch(() => undefined);
  if (!response?.ok)
    throw new Error('The sample could not be downloaded. Check the connection, and try again.');
  return [[SAMPLE_FILE, await response.blob()]];
}

export function openSample(): Promise<boolean> {
  return openFiles(fetchSample(), SAMPLE_STOP_WORDS);
}

export function openShelved(id: string): Promise<boolean> {
  return open(async () => ({ view: await session.readyShelved(id) }));
}

/** Opens a stored project, or the fit that `webtopics open` serves. */
function openStored({ project: id, edits }: ProjectAddress, isSame = false): Promise<boolean> {
  const load = () => (id === undefined ? session.readyServed(servedFit()!, edits) : session.readyShelved(id));
  return open(async () => ({ view: await load(), isSame }), false);
}

/** Opens the project again, as another tab has left it. */
export function catchUp(): Promise<boolean> {
  return openStored(address.value, true);
}

/**
 * Opens the project that the address names or the fit that `webtopics open` serves, unless the person has already begun
 * something. Someone who arrives with neither returns to their latest project.
 */
export async function restore(): Promise<void> {
  onStoreChange(() => void refresh());
  const [before, asked] = [opened, addressInBar()];
  // The welcome must not flash up in the place of work that is about to open.
  if ((asked.project ?? servedFit()) !== undefined) screen.value = 'starting';
  const [latest] = await Promise.all([session.latest().catch(() => undefined), refresh()]);
  const isResumed = !servedFit() && isArrival() && shelved.value.some(({ id }) => id === latest);
  const wanted = { ...asked, project: asked.project ?? (isResumed ? latest : undefined) };
  if ((wanted.project ?? servedFit()) !== undefined && opened === before) {
    screen.value = 'starting';
    await openStored(wanted);
  }
  if (project.value) return;
  screen.value = 'texts';
  setAddress({});
}

export function closeProject(): Promise<boolean> {
  return open(() => session.cancel().then(() => undefined));
}

export async function removeShelved({ id, name, fits = 0, topics }: Shelved): Promise<void> {
  const held =
    topics === undefined
      ? 'Its texts and options'
      : `Its texts, names and ${fits > 1 ? `${fits} fits` : 'topics'}`;
  const text = `${held} will be removed from this browser. This cannot be undone.`;
  if (!(await ask({ title: `Delete “${name}”?`, text, yes: 'Delete it for good', no: 'Keep it' }))) return;
  await session.remove(id).catch(showFault);
  tellOtherTabs();
  // There may be room now.
  if (saving.value === 'failed') void save();
  await refresh();
}
