// The one table of a fit's options: those that every method has, and those that the methods declare.
import {
  choice,
  custom,
  integer,
  number,
  type Option,
  type OptionsOf,
  type OptionTable,
  SIGNAL,
  SWITCH,
} from '../core/options.ts';
import { BACKEND_OPTIONS } from '../engine/open.ts';
import { MAX_TOPICS, MODEL, type Progress } from './options.ts';
import {
  type Merged,
  METHOD_NAMES,
  type MethodName,
  METHODS,
  type MethodsOf,
  MODEL_KINDS,
  type ModelKind,
} from './registry.ts';
import { SEED_WORDS } from './seed-lists.ts';

export const COMMON_OPTIONS = {
  topics: { type: integer(1, MAX_TOPICS), help: 'The number of topics, K', label: 'Number of topics' },
  seedWords: {
    type: SEED_WORDS,
    help: 'Words that anchor the first topics, a list for each. A list may name its topic, and a word may end in *',
    label: 'Seed words: a line for each topic',
    placeholder: 'taxes = tax*, budget, deficit',
  },
  maxPasses: {
    type: integer(1),
    help: 'The most passes; a fit stops sooner when it converges',
    defaultText: "the method's own, from 10 to 300",
    label: 'Most passes',
  },
  tolerance: {
    type: number(0),
    help: 'The gain per token under which a fit stops; 0 runs every pass',
    default: 0.002,
  },
  starts: {
    type: integer(1, 8),
    help: 'Random starts that are merged into the topics they agree on; 1 is the quick fit',
    defaultText: '8 up to 37 topics, 4 from 61 on; 1 above 1,024, with `warmStart`, and with `from`',
    label: 'Starts to merge',
  },
  warmStart: {
    type: integer(0),
    help: 'Passes of tempered EM in a single start, outside `maxPasses`; 0 is the pure method',
    defaultText: '40; 60 for vb, online and gibbs; 0 with `from`',
  },
  seed: {
    type: integer(0, Number.MAX_SAFE_INTEGER),
    help: 'One seed gives the same start on every backend, and the same bytes on one',
    default: 1,
    label: 'Random seed',
  },
  sortTopics: {
    type: SWITCH,
    help: 'Number the topics largest first; seeded topics keep their numbers',
    offHelp: 'Keeps the topics in the order in which they were fitted',
    defaultText: 'on, unless `from`',
  },
  from: { type: MODEL, help: 'A fitted model to continue; its topics keep their numbers and names' },
  resume: {
    type: MODEL,
    help: 'A checkpoint of an interrupted fit of this corpus, to finish with its options',
  },
  ...BACKEND_OPTIONS,
  onProgress: {
    type: custom<(progress: Progress) => unknown>(
      'code',
      'a function',
      (value) => typeof value === 'function',
    ),
    help: 'Called for each pass; the fit waits for a promise that it returns',
  },
  signal: SIGNAL,
} satisfies OptionTable;

/** The options of the methods of some kinds of model. */
export type OptionsFor<Kind extends ModelKind> = OptionsOf<typeof COMMON_OPTIONS> &
  OptionsOf<Merged<'options', MethodsOf<Kind>>> & { readonly method?: MethodsOf<Kind> };

/** The options of `fit`. */
export type FitOptions = OptionsFor<ModelKind> & { readonly model?: ModelKind };

/** The methods that an option belongs to; none for an option that all have. */
export function ownersOf(option: string): MethodName[] {
  return METHOD_NAMES.filter((name) => Object.hasOwn(METHODS[name].options, option));
}

/** The same for help: a kind of model stands for all its methods. */
export function describeOwners(option: string, among: readonly string[] = METHOD_NAMES): string {
  const owners = ownersOf(option).filter((name) => among.includes(name));
  const isWhole = (kind: ModelKind) =>
    METHOD_NAMES.every((name) => METHODS[name].kind !== kind || owners.includes(name));
  return [...new Set(owners.map((name) => (isWhole(METHODS[name].kind) ? METHODS[name].kind : name)))].join(
    ', ',
  );
}

export function appliesTo(method: MethodName, option: string): boolean {
  const owners = ownersOf(option);
  return owners.length === 0 || owners.includes(method);
}

const { topics, ...others } = COMMON_OPTIONS;

/** Every option of `fit`. */
export const FIT_OPTIONS: OptionTable & Record<keyof FitOptions, Option> = Object.assign(
  {
    topics,
    model: { type: choice(MODEL_KINDS), help: 'The kind of model', defaultText: 'lda, or that of `from`' },
    method: {
      type: choice(METHOD_NAMES),
      help: 'How it is fitted',
      defaultText: 'cvb0 for lda, or that of `from`',
      label: 'Model',
      valueLabels: Object.fromEntries(METHOD_NAMES.map((name) => [name, METHODS[name].label])),
    },
  },
  ...METHOD_NAMES.map((name) => METHODS[name].options),
  others,
);
