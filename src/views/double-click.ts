const controlAt = ({ target }: Event) =>
  target instanceof Element ? target.closest('button, a, label, summary') : null;

/** The first click of a double click may put another control under the pointer. The second must not press that. */
export function ignoreStrayClicks(): void {
  let first: Element | null = null;
  function onClick(event: MouseEvent): void {
    if (event.detail === 1) first = controlAt(event);
    if (event.detail <= 1 || controlAt(event) === first) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener('click', onClick, true);
}
