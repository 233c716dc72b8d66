export function percent(share: number): string {
  return share > 0 && share < 0.0005 ? '<0.1%' : `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

/** Few enough digits to keep a report small, and more than any view shows. */
export function brief(value: number, digits = 4): number {
  return Number(value.toPrecision(digits));
}
