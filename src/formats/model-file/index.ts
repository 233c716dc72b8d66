export { loadIndex, saveIndex } from './index-file.ts';
export { loadModel, type LoadOptions } from './load.ts';
export { saveModel, type SaveOptions } from './save.ts';
