import { counted } from '../../src/core/units.ts';
import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import sampleUrl from 'virtual:sample?url';
import { EXTENSION } from '../../src/project/data.ts';
import type { Settings } from '../../src/project/data.ts';
import { FIT_LINK } from '../../src/project/served.ts';
import type { NamedFile, Reading } from '../worker/sources.ts';
import { focus, keptIn, project, save, saving, screen, settings, shelved, show, task } from './state.ts';
import { cancel, type Handle, run } from './tasks.ts';
import { fault, session, showFault } from './worker.ts';

export const SAMPLE_NAME = 'State of the Union';
/** Words that would otherwise head half of the sample's topics. */
const SAMPLE_TEXT = {
  stopWords: ['government', 'congress', 'united', 'states', 'country', 'great', 'year', 'years', 'last'],
};
const FILES_A_MESSAGE = 500;

/** How the open project's files were read. Absent for a saved project, whose files are gone. */
export const reading = signal<Reading>();
/** How the files that could not be read were last tried. */
export const refused = signal<Reading>();
/** A way to read the open project's files that failed. The form keeps it, since a join may need two fields. */
export const unapplied = signal<Reading>();

let opened = Promise.resolve(true);

/** Waits for an opening under way, and says whether it worked. */
export async function whenOpen(): Promise<boolean> {
  return task.value?.kind !== 'open' || opened;
}

async function listShelved(): Promise<string | undefined> {
  const found = await session.shelved().catch(() => undefined);
  shelved.value = found?.others ?? [];
  return found?.current;
}

/** Runs `load`, which gives the worker another project, and shows that. */
function open(
  load: (handle: Handle) => Promise<'read' | 'opened' | 'shelved' | { keptIn: string }>,
  text?: Partial<Settings['text']>,
): Promise<boolean> {
  return (opened = run({ kind: 'open', text: 'Opening…' }, async (handle) => {
    const untouched = project.value && settings.value.fit;
    const how = await load(handle);
    const view = await session.view();
    [focus.tab.value, focus.topic.value, refused.value] = ['topic', 0, undefined];
    unapplied.value = undefined;
    if (how !== 'read') reading.value = undefined;
    // What was chosen before the texts were there still holds for them.
    const chosen = settings.value.fit;
    const fit =
      how === 'read' && chosen !== untouched
        ? { ...chosen, topics: chosen.topics ?? view.settings.fit.topics }
        : view.settings.fit;
    const own = { text: { ...view.settings.text, ...text }, fit };
    void session.edit(own);
    show({ ...view, settings: own });
    void listShelved();
    keptIn.value = typeof how === 'object' ? how.keptIn : undefined;
    if (keptIn.value) saving.value = undefined;
    else if (how === 'shelved') saving.value = 'saved';
    else void save();
  }));
}

/** Reads the files last given or, with `again`, those of the open project. */
async function read(options: Reading, again: boolean, { update, live }: Handle): Promise<'read'> {
  const onRead = (texts: number) => update({ kind: 'open', text: `Reading… ${counted(texts, 'text')}` });
  await session.read(options, again, proxy(onRead)).catch((error: unknown) => {
    if (live() && !again) [refused.value, screen.value] = [options, 'texts'];
    if (live() && again) unapplied.value = options;
    throw error;
  });
  reading.value = options;
  return 'read';
}

export function openFiles(
  listing: readonly NamedFile[] | Promise<readonly NamedFile[]>,
  text?: Partial<Settings['text']>,
): Promise<boolean> {
  refused.value = undefined;
  return open(async (handle) => {
    const files = await listing;
    if (files.length === 0) throw new Error('There are no files in that folder.');
    for (let i = 0; i < files.length && handle.live(); i += FILES_A_MESSAGE)
      await session.takeFiles(files.slice(i, i + FILES_A_MESSAGE), i === 0);
    if (!handle.live()) throw new Error('It was cancelled.');
    if (files.length > 1 || !files[0][0].toLowerCase().endsWith(EXTENSION)) return read({}, false, handle);
    await session.openProjectFile();
    return 'opened';
  }, text);
}

export function readAgain(changes: Reading): void {
  void open((handle) => read({ ...reading.value, ...changes }, true, handle));
}

export function retryRefused(changes: Reading): void {
  void open((handle) => read({ ...refused.value, ...changes }, false, handle));
}

async function fetchSample(): Promise<NamedFile[]> {
  const response = await fetch(sampleUrl).catch(() => undefined);
  if (!response?.ok)
    throw new Error('The sample could not be downloaded. Check the connection, and try again.');
  return [[`${SAMPLE_NAME}.jsonl.gz`, await response.blob()]];
}

export function openSample(): Promise<boolean> {
  return openFiles(fetchSample(), SAMPLE_TEXT);
}

export function openShelved(id: string): Promise<boolean> {
  return open(() => session.openShelved(id).then(() => 'shelved'));
}

/** Opens the fit that `webtopics open` serves, or else the work that the last visit left open, unless the user has already begun something. */
export async function restore(): Promise<void> {
  const before = opened;
  const current = await listShelved();
  const served = document.querySelector<HTMLLinkElement>(`link[rel=${FIT_LINK}]`)?.href;
  if ((served ?? current) === undefined || opened !== before) return;
  screen.value = 'starting';
  await (served ? open(async () => ({ keptIn: await session.openServed(served) })) : openShelved(current!));
  if (screen.value === 'starting') screen.value = 'texts';
}

export async function closeProject(): Promise<void> {
  cancel();
  show(undefined);
  reading.value = refused.value = unapplied.value = saving.value = keptIn.value = fault.value = undefined;
  await session.close().catch(() => {});
  await listShelved();
}

export async function removeShelved(id: string): Promise<void> {
  await session.remove(id).catch(showFault);
  await listShelved();
}
