/** Copies arrays, typed or nested. An object among the options, such as a model or a file, is shared. */
function copyArrays(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copyArrays);
  return ArrayBuffer.isView(value) && 'length' in value ? (value as Float32Array).slice() : value;
}

/** A project's options come in two parts. */
const NESTED_OPTIONS = ['text', 'fit'];

/** A copy that the caller's later changes do not reach. */
export function copyOptions<T>(value: T): T {
  if (Object.prototype.toString.call(value) !== '[object Object]') return copyArrays(value) as T;
  const copy = (name: string) => (NESTED_OPTIONS.includes(name) ? copyOptions : copyArrays);
  const entries = Object.entries(value as object).map(([name, option]) => [name, copy(name)(option)]);
  return Object.setPrototypeOf(Object.fromEntries(entries), Object.getPrototypeOf(value));
}
