import { lavapipeVariables } from '../programs.ts';

/**
 * Gives this process a WebGPU adapter that reports subgroups of 32 invocations and puts 16 in each, as WGSL
 * allows. Call it before anything asks for an adapter.
 */
export function usePartialSubgroups() {
  Object.assign(process.env, lavapipeVariables(), { LP_NATIVE_VECTOR_WIDTH: '1024' });
}
