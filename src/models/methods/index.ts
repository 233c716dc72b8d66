// The registry: a line for each method, under the name that the option `method` and `training.method` use.
export { cvb0 } from './cvb0/index.ts';
export { gibbs } from './gibbs/index.ts';
export { mixture } from './mixture/index.ts';
export { online } from './online/index.ts';
export { plsa as em } from './plsa/index.ts';
export { ratm } from './ratm/index.ts';
export { vb } from './vb/index.ts';
