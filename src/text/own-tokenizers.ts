import type { TextSettings, Tokenizer } from '../corpus/text-settings.ts';

/**
 * The user's tokeniser for the settings that it made. Settings must stay plain data, yet a model fitted in this
 * process should read new text without being given the function again.
 */
export const ownTokenizers = /* @__PURE__ */ new WeakMap<TextSettings, Tokenizer>();
