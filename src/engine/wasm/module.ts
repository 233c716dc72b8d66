import { plain, shared } from 'virtual:wasm-kernels';
import { messageOf, WebtopicsError } from '../../core/errors.ts';

export type Kernel =
  | 'SWEEP'
  | 'SWEEP_BLOCKS'
  | 'TEMPER'
  | 'FOLD_BLOCKS'
  | 'CLEAR'
  | 'BLEND'
  | 'FOLD_ROWS'
  | 'NORMALISE'
  | 'EXP_DIGAMMA'
  | 'DIRICHLET_TERMS'
  | 'SAMPLE_TOKENS'
  | 'DRAW_LOG_GAMMAS'
  | 'EXPONENTIATE'
  | 'ATTEND'
  | 'SCORE_DOCUMENTS'
  | 'SOFTMAX';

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

async function compile(base64: string): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)));
  } catch (cause) {
    const remedy = "It needs SIMD, and 'wasm-unsafe-eval' in the script-src of a content security policy.";
    throw new WebtopicsError(
      'backend-unavailable',
      `WebAssembly cannot run here (${messageOf(cause)}). ${remedy}`,
      { cause },
    );
  }
}

// Compiled code is immutable, and keeping it keeps the engine's optimised tier from one fit to the next.
const compiled = new Map<boolean, Promise<WebAssembly.Module>>();

export function compileKernels(isShared: boolean): Promise<WebAssembly.Module> {
  const known = compiled.get(isShared);
  if (known) return known;
  const module = compile(isShared ? shared : plain);
  compiled.set(isShared, module);
  return module;
}
