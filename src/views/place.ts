// The reader's place within a view: how far the page is scrolled, and where the keyboard is.

export interface Place {
  readonly top?: number;
  /** The document whose card was opened from here. */
  readonly card: string | null;
}

const nextFrame = () => new Promise(requestAnimationFrame);

/** Brings the tabs back into sight, if the page is scrolled past them. */
export function showViewTop(): void {
  const views = document.querySelector('.views');
  if (views && views.getBoundingClientRect().top < 0) views.scrollIntoView();
}

/** Scrolls an element to the middle of the window, unless all of it is in sight. */
export function reveal(element: Element | null | undefined): void {
  const { top = 0, bottom = 0 } = element?.getBoundingClientRect() ?? {};
  if (top < 0 || bottom > innerHeight) element?.scrollIntoView({ block: 'center' });
}

export const cardOf = (position: number | string) =>
  document.querySelector<HTMLElement>(`.card[data-document="${CSS.escape(String(position))}"]`);

/** Goes to a place once the view has loaded, unless the reader has gone elsewhere by then. */
export async function returnTo({ top, card }: Place): Promise<void> {
  const { hash } = location;
  do await nextFrame();
  while (location.hash === hash && document.querySelector('.waiting'));
  if (location.hash !== hash) return;
  if (top !== undefined) scrollTo({ top });
  if (card !== null) cardOf(card)?.focus({ preventScroll: top !== undefined });
}
