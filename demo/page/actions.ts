import { signal } from '@preact/signals';
import { proxy } from 'comlink';
import sampleUrl from 'virtual:sample?url';
import { counted } from '../../src/views/numbers.ts';
import { EXTENSION } from '../project/project.ts';
import type { Forming } from '../worker/fitting.ts';
import type { NamedFile, Reading } from '../worker/sources.ts';
import {
  fit,
  focus,
  project,
  save,
  saving,
  screen,
  search,
  settings,
  shelved,
  show,
  type Task,
  task,
} from './state.ts';
import { fault, session, showFault } from './worker.ts';

export const SAMPLE_NAME = 'State of the Union';
export const BACKENDS = { auto: 'Automatic', webgpu: 'WebGPU', wasm: 'WebAssembly', reference: 'Reference' };
/** After a fit that took less than this, its stability is checked without being asked for. */
const QUICK_FIT_MS = 8000;
const FILES_A_MESSAGE = 500;

/** How the files that the worker holds are read, and whether that failed. Absent for a saved project. */
export const reading = signal<{ options: Reading; unread: boolean }>();

let latest = 0;
/** Whether the last opening worked, once that is known. */
let opened = Promise.resolve(true);

interface Handle {
  /** False once the task was cancelled or replaced. */
  readonly live: () => boolean;
  readonly update: (state: Task) => void;
}

/** Runs the one long task, and says whether it came to its end. */
async function run(state: Task, work: (handle: Handle) => Promise<void>): Promise<boolean> {
  const own = ++latest;
  const live = () => own === latest;
  task.value = state;
  if (state.kind !== 'stability') fault.value = undefined;
  try {
    await work({ live, update: (next) => live() && (task.value = next) });
    return live();
  } catch (error) {
    if (live()) showFault(error);
    return false;
  } finally {
    if (live()) [task.value, latest] = [undefined, latest + 1];
  }
}

export function cancel(): void {
  latest++;
  task.value = undefined;
  void session.cancel();
}

async function listShelved(): Promise<string | undefined> {
  const found = await session.shelved().catch(() => undefined);
  shelved.value =
    found?.others.filter(({ id, topics }) => topics !== undefined || id === found.current) ?? [];
  return found?.current;
}

/** Runs `load`, which gives the worker another project, and shows that. */
function open(text: string, load: (handle: Handle) => Promise<void>, isSaved = false): Promise<boolean> {
  return (opened = run({ kind: 'open', text }, async (handle) => {
    const untouched = project.value ? settings.value.fit : undefined;
    await load(handle);
    const view = await session.view();
    [focus.tab.value, focus.topic.value] = ['topic', 0];
    // What was chosen before the texts were there still holds for them.
    const chosen = settings.value.fit;
    const holds = reading.value !== undefined && chosen !== untouched;
    const own = holds
      ? { ...view.settings, fit: { ...chosen, topics: chosen.topics ?? view.settings.fit.topics } }
      : view.settings;
    void session.edit(own);
    show({ ...view, settings: own });
    void listShelved();
    if (isSaved) saving.value = 'saved';
    else void save();
  }));
}

async function read(options: Reading, again: boolean, { update }: Handle): Promise<void> {
  reading.value = { options, unread: !again };
  await session.read(
    options,
    again,
    proxy((texts) => update({ kind: 'open', text: `Reading… ${counted(texts, 'text')}` })),
  );
  reading.value = { options, unread: false };
}

export function openFiles(listing: readonly NamedFile[] | Promise<readonly NamedFile[]>): Promise<boolean> {
  return open('Reading…', async (handle) => {
    const files = await listing;
    if (!handle.live()) throw new Error('Cancelled.');
    if (files.length === 0) throw new Error('There are no files in that folder.');
    if (files.length === 1 && files[0][0].toLowerCase().endsWith(EXTENSION)) {
      await session.openFile(files[0]);
      reading.value = undefined;
      return;
    }
    screen.value = 'texts';
    for (let i = 0; i < files.length; i += FILES_A_MESSAGE)
      await session.takeFiles(files.slice(i, i + FILES_A_MESSAGE), i === 0);
    await read({}, false, handle);
  });
}

export function readAgain(changes: Reading): void {
  const { options = {}, unread = false } = reading.value ?? {};
  void open('Reading…', (handle) => read({ ...options, ...changes }, !unread, handle));
}

async function fetchSample(): Promise<NamedFile[]> {
  const response = await fetch(sampleUrl).catch(() => undefined);
  if (!response?.ok)
    throw new Error('The sample could not be downloaded. Check the connection, and try again.');
  return [[`${SAMPLE_NAME}.jsonl.gz`, await response.blob()]];
}

export function openSample(): Promise<boolean> {
  return openFiles(fetchSample());
}

export function openShelved(id: string): Promise<boolean> {
  return open(
    'Opening…',
    async () => {
      await session.openShelved(id);
      reading.value = undefined;
    },
    true,
  );
}

/** Returns to the work that the last visit left open. */
export async function restore(): Promise<void> {
  const current = await listShelved();
  if (current !== undefined && latest === 0) await openShelved(current);
  if (screen.value === 'starting') screen.value = 'texts';
}

export async function closeProject(): Promise<void> {
  cancel();
  show(undefined);
  [reading.value, saving.value, fault.value] = [undefined, undefined, undefined];
  await session.close().catch(() => {});
  await listShelved();
}

export async function removeShelved(id: string): Promise<void> {
  await session.remove(id).catch(showFault);
  await listShelved();
}

export function checkStability(): void {
  const { board } = fit.value!;
  void run({ kind: 'stability' }, async ({ update }) => {
    board.stability.value = await session.stability(
      proxy((progress) => update({ kind: 'stability', progress })),
    );
    void save();
  });
}

export function describeDevice({ backend, device }: Forming): string {
  return `${BACKENDS[backend]} (${device})`;
}

/** Fits afresh or, with `refit`, from the present model. With no texts, it fits the sample. */
export async function findTopics(refit = false): Promise<void> {
  if (task.value?.kind === 'open' && !(await opened)) return;
  if (!project.value && (reading.value?.unread || !(await openSample()))) return;
  const started = performance.now();
  const done = await run({ kind: 'fit', text: 'Preparing the texts…' }, async ({ update }) => {
    let device = '';
    const onForming = (forming: Forming) => {
      device = describeDevice(forming);
      update({ kind: 'fit', text: 'Finding topics…', forming });
    };
    await session.fit(refit, proxy(onForming));
    const ran = `${((performance.now() - started) / 1000).toFixed(1)} s on ${device}`;
    // The topics appear only once a reload would find them.
    const [view] = await Promise.all([session.view(), save()]);
    if (!refit) [focus.tab.value, focus.topic.value] = ['topic', 0];
    show(view, ran);
  });
  if (done && performance.now() - started < QUICK_FIT_MS) checkStability();
}

export async function undoFit(): Promise<void> {
  await run({ kind: 'fit', text: 'Going back…' }, async () => {
    await session.undo();
    const [view] = await Promise.all([session.view(), save()]);
    show(view);
  });
}

export function compareTopicCounts(grid: number[]): void {
  void run({ kind: 'search' }, async ({ update }) => {
    search.value = await session.search(
      grid,
      proxy((progress) => update({ kind: 'search', progress })),
    );
    void save();
  });
}

export async function checkDevice(): Promise<string | undefined> {
  let report: string | undefined;
  await run({ kind: 'device', text: 'Checking…' }, async () => void (report = await session.checkDevice()));
  return report;
}
