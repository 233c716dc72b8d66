export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 1e6).toLocaleString('en')} MB`;
}

export function counted(amount: number, unit: string, units = `${unit}s`): string {
  return `${Math.round(amount).toLocaleString('en')} ${amount === 1 ? unit : units}`;
}

/** To three significant figures, without trailing zeros. */
export function threeFigures(value: number): string {
  return String(Number(value.toPrecision(3)));
}
