// Whether the open project is stored as the page shows it, and which other projects are.
import { batch, signal } from '@preact/signals';
import type { ProjectAddress } from '../worker/keeper.ts';
import type { Saved } from '../worker/kept-project.ts';
import type { Shelved } from '../worker/shelf.ts';
import { ask } from './asking.ts';
import { askToKeepStorage, finishTyping, setAddress, tellOtherTabs } from './browser.ts';
import { session } from './worker.ts';

/**
 * 'unchanged' is a fit of `webtopics open` that needs no saving yet. 'behind' and 'deleted' are a project that was
 * saved, and that another tab has since changed or deleted.
 */
export const saving = signal<'unchanged' | 'saving' | 'saved' | 'failed' | 'behind' | 'deleted'>();
export const failure = signal<string>();
/** The file in which `webtopics open` keeps the open project's changes. Without one the browser keeps them. */
export const keptIn = signal<string>();
export const address = signal<ProjectAddress>({});
/** The copy that this tab's project became, until that is dismissed. */
export const copy = signal<Saved['copy']>();
export const shelved = signal<readonly Shelved[]>([]);

/** The latest save, and a token of the project that it is of. An answer about an earlier one is out of date. */
let latest = Promise.resolve();
let entered = {};

export const isUnsaved = () =>
  saving.value === 'saving' || saving.value === 'failed' || saving.value === 'deleted';

function recordPlace(place: Pick<Saved, 'address' | 'file'> | undefined, isStep = false): void {
  address.value = place?.address ?? {};
  keptIn.value = place?.file;
  setAddress(address.value, isStep);
}

/** Starts on another project, which is as it was stored, or on none. */
export function keepAt(place: Pick<Saved, 'address' | 'file'> | undefined, isStep: boolean): void {
  entered = {};
  latest = Promise.resolve();
  recordPlace(place, isStep);
  copy.value = failure.value = undefined;
  saving.value = place && (place.file ? 'unchanged' : 'saved');
}

/** Stores what the worker has been sent. It never rejects: the work goes on without a store, and the page says so. */
export function save(): Promise<void> {
  if (saving.peek() === undefined) return latest;
  const project = entered;
  saving.value = 'saving';
  const own: Promise<void> = session.save().then((saved) =>
    batch(() => {
      if (!saved.failure) tellOtherTabs();
      if (project !== entered) return;
      recordPlace(saved);
      if (saved.copy) {
        copy.value = saved.copy;
        void refresh();
      }
      if (own !== latest) return;
      failure.value = saved.failure;
      saving.value = saved.failure ? 'failed' : 'saved';
      if (!saved.failure && !saved.file) askToKeepStorage();
    }),
  );
  return (latest = own);
}

/** Stores a result that can be worked out again, unless that would make a copy or bring back a deleted project. */
export function saveResult(): void {
  if (saving.value !== 'behind' && saving.value !== 'deleted') void save();
}

/** Learns what has happened to the stored projects. */
export async function refresh(): Promise<void> {
  const asked = latest;
  const [list, standing] = await Promise.all([
    session.shelved().catch(() => []),
    session.standing().catch(() => undefined),
  ]);
  shelved.value = list;
  if (asked !== latest || saving.value === 'failed' || saving.value === 'saving') return;
  if (standing === 'changed') saving.value = 'behind';
  if (standing === 'gone') saving.value = 'deleted';
}

/** Runs `leave` once the open project is stored, or the person has agreed to go without. Says whether it did. */
export async function onceSafe(name: () => string, live: () => boolean, leave: () => void): Promise<boolean> {
  if (saving.value === 'failed') void save();
  await refresh();
  for (finishTyping(); saving.value === 'saving'; finishTyping()) await latest;
  if (!live()) return false;
  if (isUnsaved()) {
    const why = saving.value === 'failed' ? failure.value : 'It has been deleted since it was opened here.';
    const isAgreed = await ask({
      title: `“${name()}” is not saved`,
      text: `${why} Unless you save the project as a file first, leaving it loses what is not stored.`,
      yes: 'Leave it',
      no: 'Stay',
      offersFile: true,
    });
    if (!isAgreed || !live()) return false;
  }
  leave();
  return true;
}
