export * from './model-file/index.ts';
export * from './read/index.ts';
export * from './write/index.ts';
