import { MODEL_NAME, TEXT_EXPORTS } from '../formats/write/exports.ts';

export const CHECKPOINT = 'checkpoint.safetensors';
export const REPORT = 'report.html';

/** Every file that `webtopics fit` may leave in its folder. */
export const OUTPUT_NAMES: readonly string[] = [
  MODEL_NAME,
  CHECKPOINT,
  REPORT,
  ...TEXT_EXPORTS.map(({ name }) => name),
];
