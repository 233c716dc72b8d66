import * as v from 'valibot';
import { PERIODS } from '../analysis/dates.ts';
import { ADJUSTMENTS } from '../analysis/effects/options.ts';
import { checkOptions } from '../core/options.ts';
import type { Metadata } from '../corpus/corpus.ts';
import { REPORT_OPTIONS, type ReportOptions } from '../formats/write/report-options.ts';
import { FIT_STEPS } from './data.ts';
import { PART_KINDS } from './part-kinds.ts';
import { SettingsSchema } from './settings.ts';

/*
 * The JSON members of a project, which docs/workbench.md lists. Every release must open every earlier project:
 * add only optional fields. Any other change needs a new VERSION, a conversion in decode.ts and a new fixture.
 */
export const FORMAT = 'webtopics-project';
export const VERSION = 3;

const strings = v.array(v.string());
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const cell = v.nullable(v.union([v.string(), v.number(), v.boolean()]));
const verdict = v.picklist(['reliable', 'uncertain', 'unreliable']);
const numbers = <const Names extends string[]>(...names: Names) => v.entriesFromList(names, v.number());
// valibot's own record would drop a column named "constructor".
const metadata = v.custom<Metadata>(
  (row) =>
    row instanceof Object &&
    Object.values(row)
      .flat()
      .every((value) => v.is(cell, value)),
);

const StabilitySchema = v.looseObject({
  ...numbers('mean', 'seeds'),
  byTopic: v.array(v.looseObject({ score: v.number(), verdict })),
  verdict,
  summary: v.string(),
});

const SearchSchema = v.looseObject({
  ...numbers('recommended', 'baseline'),
  reason: v.string(),
  settings: v.optional(SettingsSchema),
  reading: v.optional(v.string()),
  runs: v.array(
    v.looseObject({
      ...numbers('topics', 'seed', 'perplexity', 'coherence', 'passes'),
      converged: v.boolean(),
    }),
  ),
  curve: v.array(
    v.looseObject({
      ...numbers('topics', 'perplexity', 'coherence', 'stability', 'reliableTopics'),
      verdict,
    }),
  ),
});

export const ComparisonSchema = v.partial(
  v.object({
    ...v.entriesFromList(['by', 'split', 'cluster', 'formula'], v.string()),
    holding: strings,
    period: v.picklist(PERIODS),
    reference: v.record(v.string(), v.union([v.string(), v.number(), v.boolean()])),
    adjust: v.picklist(ADJUSTMENTS),
  }),
);

const ReportSchema = v.custom<ReportOptions>((options) =>
  Boolean(checkOptions('The report', REPORT_OPTIONS, options)),
);

const ofAnySource = { notes: strings, reading: v.optional(v.record(v.string(), v.unknown())) };

const SourceSchema = v.variant('kind', [
  v.object({ kind: v.literal('counts'), ...ofAnySource }),
  v.object({
    kind: v.literal('texts'),
    ...ofAnySource,
    columns: strings,
    textColumns: strings,
    idColumn: v.optional(v.string()),
    where: v.optional(strings),
  }),
]);

const FitSchema = v.object({
  settings: SettingsSchema,
  names: strings,
  stability: v.fallback(v.optional(StabilitySchema), undefined),
  // Before version 3 a project had one fit.
  number: v.optional(count, 1),
  origin: v.optional(v.object({ step: v.picklist(FIT_STEPS), from: count })),
});

/** The folder that each part lies in. Several fits may share a part, and those of the present fit have the folder ''. */
const folders = v.object(v.entriesFromList(PART_KINDS, v.optional(v.string())));
export type Folders = v.InferOutput<typeof folders>;

const columnChoices = {
  comparison: v.fallback(v.optional(ComparisonSchema), undefined),
  report: v.optional(ReportSchema),
};

export const HeadSchema = v.object({ format: v.literal(FORMAT), version: count });

export const ManifestSchema = v.object({
  ...HeadSchema.entries,
  name: v.string(),
  /** The other members, so that the loss of an optional one is noticed. */
  members: strings,
  settings: SettingsSchema,
  /** Whether the settings had a tokeniser of the user's own. */
  ownTokenizer: v.optional(v.boolean()),
  source: SourceSchema,
  sampled: v.optional(v.boolean()),
  fit: v.optional(FitSchema),
  nextSource: v.optional(v.object({ source: SourceSchema, folders })),
  otherFits: v.optional(
    v.array(
      v.object({ fit: FitSchema, settings: SettingsSchema, source: SourceSchema, folders, ...columnChoices }),
    ),
  ),
  // A stability or a search can be worked out again, so one of another shape is dropped.
  search: v.fallback(v.optional(SearchSchema), undefined),
  unfinishedSearch: v.fallback(v.optional(v.pick(SearchSchema, ['curve', 'settings', 'reading'])), undefined),
  ...columnChoices,
});

/** The cell at `textCell` is the text, which is stored once. */
export const RowsSchema = v.array(
  v.object({
    id: v.string(),
    text: v.string(),
    metadata: v.optional(metadata),
    cells: v.array(cell),
    textCell: v.optional(count),
    note: v.optional(v.string()),
  }),
);

const reason = v.picklist([
  'duplicate',
  'boilerplate',
  'address',
  'markup',
  'number',
  'emoji',
  'length',
  'stop-word',
  'rare',
  'common',
  'vocabulary-limit',
]);

export const CorpusSchema = v.object({
  vocabulary: strings,
  ids: strings,
  metadata: v.optional(v.array(metadata)),
  duplicates: v.optional(v.array(v.tuple([count, count]))),
  summary: v.optional(
    v.object({
      ...numbers(
        'texts',
        'documents',
        'emptyDocuments',
        'duplicateDocuments',
        'tokens',
        'keptTokens',
        'joinedTokens',
        'words',
        'minDocuments',
        'maxDocuments',
      ),
      placeholders: v.optional(count),
      languages: strings,
      phrases: strings,
      removed: v.array(v.object({ reason, tokens: v.number(), examples: strings })),
      noLanguage: v.optional(v.boolean()),
      unmatched: v.optional(
        v.array(
          v.object({
            option: v.picklist(['stopWords', 'keepWords', 'joinPhrases', 'userWords']),
            entry: v.string(),
          }),
        ),
      ),
    }),
  ),
});

export type Manifest = v.InferOutput<typeof ManifestSchema>;
export type StoredRows = v.InferOutput<typeof RowsSchema>;

/** The corpus's arrays of little-endian numbers. */
export const ARRAY_MEMBERS = {
  offsets: 'corpus/offsets.u32',
  words: 'corpus/words.u32',
  counts: 'corpus/counts.f32',
  tokens: 'corpus/tokens.u32',
  sentenceOffsets: 'corpus/sentence-offsets.u32',
  documentOffsets: 'corpus/document-offsets.u32',
  sentenceSpans: 'corpus/sentence-spans.u32',
  sources: 'corpus/passage-sources.u32',
  spans: 'corpus/passage-spans.u32',
  textHashes: 'corpus/text-hashes.u32',
} as const;
export const MANIFEST = 'project.json';
export const CORPUS = 'corpus/corpus.json';
export const MODEL = 'model.safetensors';
export const textsPart = (part: number) => `texts/${part}.json`;
