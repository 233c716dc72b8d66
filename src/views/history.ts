// Keeps the browser's history in step with the view, so that Back, a reload and a link return to it.
import { effect } from '@preact/signals';
import type { Address } from './address.ts';
import { returnTo, showViewTop, type Place } from './place.ts';

/** A change in one of these is a step that Back undoes. Any other change amends the present step. */
const STEPS = ['view', 'topic', 'document', 'page'];
/** Topics or tabs that are passed within this time, as with a held arrow key, leave no step. */
const PASSING_MS = 250;

export interface Addressed {
  /** The address of what is shown, read from signals; undefined while the page is between two things. */
  readonly present: () => Address | undefined;
  readonly show: (address: Address) => void;
}

export const addressInBar = (): Address => new URLSearchParams(location.hash.slice(1));

function write(address: Address, isStep: boolean): void {
  const url = new URL(location.href);
  url.hash = String(address);
  if (url.href === location.href) return;
  try {
    if (isStep) history.pushState(history.state, '', url);
    else history.replaceState(history.state, '', url);
  } catch {
    // Safari refuses more than 100 changes in ten seconds, and a sandboxed frame refuses all. The view works without them.
  }
}

/** Shows the address in the bar, and from then on keeps the two alike. */
export function followHistory({ present, show }: Addressed): void {
  const places = new Map<string, Place>();
  let last = addressInBar();
  let lastKeyAt = -Infinity;
  let isPassing = false;

  function leave(next: Address): void {
    places.set(String(last), { top: scrollY, card: next.get('document') });
  }

  function amend(): void {
    last = present() ?? addressInBar();
    write(last, false);
  }

  function record(): void {
    const next = present();
    // A step that another project has just begun has no view yet, and is given this one.
    const isBegun = !addressInBar().has('view');
    if (!next || (String(next) === String(last) && !isBegun)) return;
    const changed = STEPS.filter((name) => next.get(name) !== last.get(name));
    if (changed.length > 0) leave(next);
    write(next, changed.length > 0 && !isBegun && !isPassing);
    const closed = next.has('document') ? null : last.get('document');
    const isSameList = !changed.includes('view') && !changed.includes('topic');
    if (closed !== null && isSameList) void returnTo(places.get(String(next)) ?? { card: closed });
    else if (changed.includes('view')) showViewTop();
    last = next;
    isPassing = false;
  }

  function onKey({ key, timeStamp }: KeyboardEvent): void {
    // Chrome's autofill sends events without a key.
    const isArrow = key?.startsWith('Arrow');
    isPassing = isArrow && timeStamp - lastKeyAt < PASSING_MS;
    if (isArrow) lastKeyAt = timeStamp;
  }

  history.scrollRestoration = 'manual';
  show(last);
  amend();
  // One action may set several signals, and is recorded when it has set them all.
  effect(() => {
    if (present()) queueMicrotask(record);
  });
  addEventListener('keydown', onKey, true);
  addEventListener('pointerdown', () => (isPassing = false), true);
  addEventListener('popstate', () => {
    if (!present()) return;
    const address = addressInBar();
    leave(address);
    show(address);
    amend();
    const place = places.get(String(address));
    if (place) void returnTo(place);
  });
}
