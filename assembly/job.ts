// The control block at the start of memory, through which the host describes one job to every thread.
// Each flag that threads contend for has a cache line to itself.

/** 1 while tasks may be claimed. Idle workers sleep on it. */
export const OPEN: usize = 64;
/** The threads that are reading the job's description. */
export const INSIDE: usize = 128;
export const NEXT_TASK: usize = 192;
export const TASKS_LEFT: usize = 256;
export const KERNEL: usize = 320;
export const TASKS: usize = 324;
/** Bytes in a padded row of K floats. */
export const STRIDE: usize = 328;
export const TOPICS: usize = 332;
export const STOPPING: usize = 336;
/** Up to 64 arguments, each written twice: as a u32 and as an f32. */
export const ARGUMENTS: usize = 512;
/** A cache line for each lane of the pipeline in schedule.ts. */
export const LANES: usize = 1024;
export const MAX_LANES: u32 = 32;
/** The module's constant tables follow from 3072, the build's memoryBase, and the host's blocks from here. */
export const CONTROL_BYTES: usize = 4096;

// @inline
export function address(index: usize): usize {
  return load<u32>(index << 3, ARGUMENTS);
}

// @inline
export function real(index: usize): f32 {
  return load<f32>(index << 3, ARGUMENTS + 4);
}

// @inline
export function stride(): usize {
  return load<u32>(STRIDE);
}

// Offsets in a row of terms; src/engine/engine.ts defines them.
export const TOKENS: usize = 0;
export const OTHERS: usize = 4;
export const KEPT: usize = 8;
export const PRIOR: usize = 12;
