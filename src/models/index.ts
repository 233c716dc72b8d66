export { fitLda, fitPlsa, fitRatm } from './fit.ts';
export { modelFromCounts } from './from-counts.ts';
export type * from './model-types.ts';
export { createModel, modelData } from './model.ts';
export type * from './option-types.ts';
export { perplexity } from './perplexity.ts';
export { checkFitOptions, MAX_TOPICS } from './settings.ts';
export * from './sample.ts';
export * from './posterior.ts';
