import { plain, shared } from 'virtual:wasm-kernels';

export type Kernel =
  | 'SWEEP'
  | 'CLEAR'
  | 'BLEND'
  | 'FOLD_ROWS'
  | 'NORMALISE'
  | 'EXP_DIGAMMA'
  | 'DIRICHLET_TERMS'
  | 'SAMPLE_TOKENS'
  | 'DRAW_LOG_GAMMAS'
  | 'EXPONENTIATE'
  | 'ATTEND';

/** What assembly/index.ts exports. */
export interface Exports extends Record<
  Kernel | 'ARGUMENTS' | 'CONTROL_BYTES' | 'MAX_LANES',
  { value: number }
> {
  setTopics(topics: number, stride: number): void;
  open(kernel: number, tasks: number, wake: boolean): void;
  step(scratch: number): number;
  close(): number;
  nap(): void;
  stop(): void;
}

// Compiled code is immutable, and keeping it keeps the engine's optimised tier from one fit to the next.
const compiled = new Map<boolean, Promise<WebAssembly.Module>>();

export function compileKernels(isShared: boolean): Promise<WebAssembly.Module> {
  const known = compiled.get(isShared);
  if (known) return known;
  const module = WebAssembly.compile(
    Uint8Array.from(atob(isShared ? shared : plain), (c) => c.charCodeAt(0)),
  );
  compiled.set(isShared, module);
  return module;
}
