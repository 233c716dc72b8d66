import { choice, custom, type OptionsOf, type OptionTable, SIGNAL, TEXT, TEXTS } from '../../core/options.ts';
import { PERIODS } from '../dates.ts';

export const ADJUSTMENTS = ['BH', 'holm', 'none'] as const;
export type Adjustment = (typeof ADJUSTMENTS)[number];

export const CLUSTER = {
  type: TEXT,
  help: 'The column that names each text’s speaker or source, whose texts are not independent',
};

export const EFFECTS_OPTIONS = {
  formula: { type: TEXT, help: 'Columns to regress on, as in "party * s(year) + factor(district)"' },
  cluster: CLUSTER,
  reference: {
    type: custom<Readonly<Record<string, string | number | boolean>>>(
      'code',
      "an object such as { party: 'Whig' }",
      (groups) =>
        groups instanceof Object &&
        Object.values(groups).every((group) => ['string', 'number', 'boolean'].includes(typeof group)),
    ),
    help: 'For columns of groups, the one that the others are compared with',
    defaultText: 'the first in order',
  },
  adjust: {
    type: choice(ADJUSTMENTS),
    help: 'How p-values allow for testing every topic',
    default: 'BH' as Adjustment,
  },
  signal: SIGNAL,
} satisfies OptionTable;

/** The options of `estimateEffects`. */
export type EffectsOptions = OptionsOf<typeof EFFECTS_OPTIONS> & { readonly formula: string };

export const PREVALENCE_OPTIONS = {
  period: {
    type: choice(PERIODS),
    help: 'For dates',
    defaultText: 'the shortest that gives at most 60, with several texts in each',
  },
  split: { type: TEXT, help: 'A second column, each of whose groups gets its own means' },
  holding: { type: TEXTS, help: 'A column to hold constant; numbers and dates enter as smooth curves' },
  cluster: CLUSTER,
  signal: SIGNAL,
} satisfies OptionTable;

/** The options of `prevalence`. */
export type PrevalenceOptions = OptionsOf<typeof PREVALENCE_OPTIONS>;

/** What the command and the workbench ask of a fit's columns. A project keeps it, and its report opens with it. */
export interface Comparison
  extends
    Pick<PrevalenceOptions, 'period' | 'split'>,
    Partial<Pick<EffectsOptions, 'formula' | 'reference' | 'adjust'>> {
  readonly by?: string;
  readonly holding?: readonly string[];
  /** '' for none. Without it and without a formula, a likely column is chosen. */
  readonly cluster?: string;
}

export const COMPARISON_OPTIONS = { ...PREVALENCE_OPTIONS, ...EFFECTS_OPTIONS };
