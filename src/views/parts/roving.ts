const STEPS: Record<string, number | undefined> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  Home: -Infinity,
  End: Infinity,
};

/** A key handler for a group of buttons that is one tab stop: arrows, Home and End choose among them. */
export function rove(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (step === undefined || event.altKey || event.metaKey) return;
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')];
  const place = buttons.indexOf(event.target as HTMLButtonElement) + step;
  const next = buttons[Math.max(0, Math.min(place, buttons.length - 1))];
  event.preventDefault();
  next.focus();
  next.click();
}
