export { buildCorpus } from './build.ts';
export { createEncoder, encodeTexts, locateTokens } from './encode.ts';
export type { Encodable, EncodeOptions, Encoder, EncoderOptions, LocatedToken } from './encode.ts';
export { corpusFromSentences, corpusFromTokens } from './from-tokens.ts';
export { knownLanguages } from './languages/scripts.ts';
export { type FilterOptions, TEXT_OPTIONS, type TextOptions } from './options.ts';
export { checkTextSettings } from './settings.ts';
export { describeSummary } from './summary.ts';
export { type TextStream, streamCorpus } from './stream-corpus.ts';
