// What the keeping of work needs of the browser: the address, the other tabs, and storage that lasts.
import { signal } from '@preact/signals';
import { EDITS, FIT_LINK } from '../../src/project/served.ts';
import type { ProjectAddress } from '../worker/keeper.ts';

const PROJECT = 'project';
let shownSearch = location.search;
/** What the open project was called in this tab's earlier steps, before it became a copy or got a file of its own. */
const formerSearches = new Set<string>();

export function addressInBar(): ProjectAddress {
  const query = new URLSearchParams(location.search);
  return { project: query.get(PROJECT) ?? undefined, edits: query.get(EDITS) ?? undefined };
}

/** Names the open project in the query string. With `isStep`, Back returns to the one before. */
export function setAddress({ project, edits }: ProjectAddress, isStep = false): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries({ [PROJECT]: project, [EDITS]: edits })) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  if (url.search === location.search) return;
  if (isStep) url.hash = '';
  if (isStep || url.search === '') formerSearches.clear();
  else formerSearches.add(shownSearch);
  history[isStep ? 'pushState' : 'replaceState'](null, '', url);
  shownSearch = url.search;
}

// Back or Forward to another project loads the page again, which asks first if anything is unsaved.
addEventListener('popstate', (event) => {
  finishTyping();
  if (formerSearches.has(location.search)) history.replaceState(null, '', shownSearch + location.hash);
  if (location.search === shownSearch) return;
  event.stopImmediatePropagation();
  location.reload();
});

/** Whether the person came to the page, and did not reload it or go back to it. */
export function isArrival(): boolean {
  const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return entry?.type === 'navigate';
}

/** The address of the fit, if `webtopics open` serves one. */
export const servedFit = () => document.querySelector<HTMLLinkElement>(`link[rel=${FIT_LINK}]`)?.href;

const tabs = new BroadcastChannel('webtopics');

export function tellOtherTabs(): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel takes no origin
  tabs.postMessage('stored');
}

/** Calls `listener` whenever the stored projects may have changed without this tab. */
export function onStoreChange(listener: () => void): void {
  tabs.addEventListener('message', listener);
  addEventListener('focus', listener);
  addEventListener('pageshow', listener);
}

/** Whether the browser has promised not to clear the storage when space is short. Only secure pages can ask. */
export const isStorageLasting = signal(false);
void navigator.storage?.persisted().then((is) => (isStorageLasting.value ||= is));
let hasAsked = false;

export function askToKeepStorage(): void {
  if (hasAsked) return;
  hasAsked = true;
  void navigator.storage?.persist().then((is) => (isStorageLasting.value = is));
}

/** The field in which something has been typed that it will pass on only when it is left. */
export const typingIn = signal<HTMLElement>();

addEventListener('input', ({ target }) => {
  if (target instanceof HTMLElement && target.closest('.field')) typingIn.value = target;
});
for (const type of ['change', 'focusout']) addEventListener(type, () => (typingIn.value = undefined));

export function finishTyping(): void {
  typingIn.peek()?.blur();
  typingIn.value = undefined;
}
