import { checkFitOptions, type ModelKind } from '../models/index.ts';
import type { AnyOptions } from '../models/settings.ts';
import { continuingOptions, type TextOptions } from '../text/options.ts';
import type { Checkpoints } from './checkpoints.ts';
import { misuse } from './errors.ts';
import type { Job } from './job.ts';
import { FITTING } from './option-tables.ts';
import { number } from './option-values.ts';

export interface PlanFlags {
  readonly topics?: string;
  readonly model?: ModelKind;
  readonly from?: string;
  readonly resume?: true;
}

export interface Plan {
  readonly kind: ModelKind;
  readonly options: AnyOptions;
  /** Whether the method is online, whose input is never held at once. */
  readonly streamed: boolean;
  /** Whether `options.from` is a checkpoint. */
  readonly resumed: boolean;
  /** The text options that were given, and those of `options.from`, which yield to them. */
  readonly text: TextOptions;
  readonly inherited?: TextOptions;
}

/** The checked options of the fit, with the model that it continues or resumes. */
export async function planFit(job: Job, flags: PlanFlags, checkpoints?: Checkpoints): Promise<Plan> {
  const fromCheckpoint = flags.from !== undefined && checkpoints?.isAt(flags.from);
  const resumed = flags.resume || fromCheckpoint ? await checkpoints!.resume() : undefined;
  const from = resumed ?? (flags.from === undefined ? undefined : await job.model(flags.from));
  if (flags.topics === undefined && !from) {
    throw misuse('Say how many topics to find, as in --topics 20. `webtopics search` helps to choose.');
  }
  const kind = flags.model ?? from?.kind ?? 'lda';
  const topics = flags.topics === undefined ? undefined : number(flags.topics, { flag: '--topics' });
  const options = { ...(await job.options<AnyOptions>(FITTING)), topics, from, signal: job.signal };
  const { maxPasses, algorithm } = checkFitOptions(kind, options);
  const streamed = algorithm === 'online';
  const text = await job.textOptions();
  if (from?.text?.ownTokenizer && !text.tokenizer)
    throw misuse('The model was fitted with a tokeniser of your own. Give it with --tokenizer.');
  if (streamed && text.dropDuplicates)
    throw misuse(
      '--method online forgets the texts it has read. Leave out --drop-duplicates, or give another --method.',
    );
  const inherited = from?.text && continuingOptions(from.text);
  const plan = { kind, options, streamed, resumed: resumed !== undefined, text, inherited };
  if (!resumed) return plan;

  // It must end as the interrupted fit would have: within the same cap, and sorted unless that one kept numbers.
  const sortTopics = options.sortTopics ?? (flags.from === undefined || fromCheckpoint);
  const { passes } = resumed.training;
  const left = Math.max(1, maxPasses - passes);
  const burnIn = options.burnIn && Math.max(0, options.burnIn - passes);
  return { ...plan, options: { ...options, warmStart: 0, maxPasses: left, burnIn, sortTopics } };
}
