import * as v from 'valibot';

const words = v.optional(v.array(v.string()), []);
const number = v.optional(v.number());
const flag = v.optional(v.boolean(), false);
const prior = v.optional(v.union([v.number(), v.literal('auto')]));

/**
 * The workbench's choices, as a project stores them. Every field has a default, and a new one must too, so that
 * older projects open. What is left out is chosen by the library, which also checks the ranges.
 */
export const SettingsSchema = v.object({
  text: v.object({
    language: v.optional(v.string(), 'auto'),
    passages: flag,
    passageWords: number,
    phrases: flag,
    stem: flag,
    dropDuplicates: flag,
    builtInStopWords: v.optional(v.boolean(), true),
    stopWords: words,
    keepWords: words,
    joinPhrases: words,
    minDocuments: number,
    maxDocumentShare: number,
  }),
  fit: v.object({
    topics: number,
    method: v.optional(v.picklist(['cvb0', 'vb', 'online', 'gibbs', 'em', 'ratm']), 'cvb0'),
    alpha: prior,
    eta: prior,
    temperature: prior,
    window: number,
    maxPasses: number,
    seed: number,
    backend: v.optional(v.picklist(['auto', 'webgpu', 'wasm', 'reference']), 'auto'),
    /** A list for each of the first topics; it may be empty. */
    seedWords: v.optional(v.array(v.array(v.string())), []),
  }),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;

export function defaultSettings(): Settings {
  return v.parse(SettingsSchema, { text: {}, fit: {} });
}
