export { loadModel, type LoadOptions } from './load.ts';
export { saveModel } from './save.ts';
