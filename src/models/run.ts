import { indices, largest } from '../core/arrays.ts';
import { checkInteger, invalidOption } from '../core/checks.ts';
import { throwIfAborted } from '../core/errors.ts';
import type { Pacer } from '../core/pacer.ts';
import { type Table, TOKENS } from '../engine/engine.ts';
import { termColumn } from '../engine/row-terms.ts';
import { Workspace } from '../engine/workspace.ts';
import { assemble, duplicateTopicWarning, type Estimates } from './assemble.ts';
import { type FitPlan, storedOptions } from './fit-plan.ts';
import { anchored } from './initialise/from-seed-words.ts';
import { initialise, type Origins } from './initialise/index.ts';
import type { SeedCompany } from './initialise/seed-company.ts';
import { agreementOf } from './initialise/starts/agreement.ts';
import type { Method } from './method.ts';
import type { Model, ModelData, ModelState, Training } from './model-types.ts';
import { createModel } from './model.ts';
import type { Progress } from './options.ts';
import { type Outcome, runPasses, type Schedule } from './passes.ts';
import { METHODS } from './registry.ts';
import type { Rule } from './rules/rule.ts';
import { toSeedLists } from './seed-lists.ts';
import type { Signature } from './signatures.ts';
import { changedSubjectWarnings, type FittedTopics, straySeedWarnings } from './topic-notes.ts';

type Writable<T> = { -readonly [Name in keyof T]: T[Name] };

/** The counts that a model is made of. The model takes over the arrays. */
export interface Counts {
  /** V x K. */
  readonly wordCounts: Float32Array;
  /** D x K. */
  readonly documentCounts: Float32Array;
  /** D. */
  readonly documentLengths: Float32Array;
  readonly learnedFrom: Pick<Training, 'documents' | 'tokens'>;
}

/** The counts in these tables, which have the workspace's rows. */
export async function readCounts(
  space: Workspace,
  { words, documents }: Pick<Workspace, 'words' | 'documents'> = space,
): Promise<Counts> {
  const { engine, data } = space;
  const [wordCounts, documentCounts] = await Promise.all([engine.read(words), engine.read(documents)]);
  const documentLengths = termColumn(data.documentTerms, TOKENS);
  return {
    wordCounts,
    documentCounts,
    documentLengths,
    learnedFrom: { documents: documents.rows, tokens: data.tokens },
  };
}

function describeStart(plan: FitPlan): Training['settings'] {
  const { starts, warmStart, alpha, eta, from, resume } = plan;
  const seedWords = toSeedLists(plan.seedWords).map(({ words }) => words);
  if (resume) return { ...resume.training.settings, resumed: true };
  return {
    ...(starts > 1 && { starts }),
    ...(warmStart > 0 && { warmStart }),
    ...(seedWords.flat().length > 0 && { seedWords }),
    ...(from && { continued: true }),
    ...(alpha === 'auto' && { alpha }),
    ...(eta === 'auto' && { eta }),
  };
}

/** K names, in the fit's order: those of the seed lists, else those of the model that is continued. */
function namesOf({ topics, seedWords, from }: FitPlan): string[] | undefined {
  const seeds = toSeedLists(seedWords);
  const names = indices(topics).map((k) => seeds[k]?.name || (from?.names?.[k] ?? ''));
  return from?.names || names.some(Boolean) ? names : undefined;
}

/** Where progress finds the topics so far. Only a whole workspace can give a checkpoint. */
export interface Shown extends Pick<Workspace, 'engine' | 'words'> {
  /** V x K, where `words` has other rows. */
  readonly readTopics?: () => Promise<Float32Array>;
}

/** One fit under way: it reports the passes of its stages, and makes a model of a workspace. */
export class Run {
  readonly plan: FitPlan;
  readonly method: Method;
  readonly origins: Origins;
  readonly pacer: Pacer;
  readonly notes: string[];
  /** The method's own passes: from where a resumed fit was interrupted, up to the cap. */
  readonly schedule: Required<Pick<Schedule, 'history' | 'maxPasses' | 'tolerance' | 'isSettled'>>;
  /** These become `training.settings` and `state`. A method adds its own. */
  readonly settings: Writable<Training['settings']>;
  readonly state: Writable<ModelState> = {};
  anchors: Table | undefined;
  seedCompany: readonly SeedCompany[] | undefined;
  /** The topics of each start, where several were merged. */
  readonly starts: Signature[][] = [];

  /** A method whose result is not its workspace's counts replaces this. */
  readCounts: (space: Workspace) => Promise<Counts> = readCounts;
  /** A method's own tensors, given that topic k is the fit's order[k]. */
  readTensors: (order: readonly number[]) => Promise<Partial<ModelData>> = async () => ({});
  /** What the model needs to recognise its documents again. */
  recognise: () => Promise<ModelState> = async () => ({});

  constructor(plan: FitPlan, origins: Origins, pacer: Pacer, notes: readonly string[]) {
    const { resume, maxPasses, tolerance } = plan;
    this.plan = plan;
    this.method = METHODS[plan.method];
    this.origins = origins;
    this.pacer = pacer;
    this.notes = [...notes];
    this.settings = describeStart(plan);
    const isSettled = this.settings.starts !== undefined;
    this.schedule = { history: resume?.training.history ?? [], maxPasses, tolerance, isSettled };
  }

  /** The whole fit of a method that is one rule, run to convergence. */
  async fitBy(space: Workspace, createRule: (space: Workspace) => Rule): Promise<Model> {
    await initialise(this, space);
    return this.model(space, await this.passes('fit', space, createRule(space), this.schedule));
  }

  /** Runs a stage, or a part of one whose cap is `cap`. */
  passes(
    stage: Progress['stage'],
    space: Shown,
    rule: Rule,
    schedule: Schedule,
    cap = schedule.maxPasses,
  ): Promise<Outcome> {
    const onPass: Schedule['onPass'] =
      this.plan.onProgress && ((history, latest) => this.report(stage, space, history, cap, latest));
    return runPasses(space.engine, this.anchors ? anchored(rule, space, this.anchors) : rule, {
      ...schedule,
      onPass,
    });
  }

  async report(
    stage: Progress['stage'],
    space: Shown,
    history: readonly number[],
    maxPasses: number,
    latest = async () => [...history],
  ): Promise<void> {
    const { onProgress, signal } = this.plan;
    // The tables must stand still while they are read, even for a callback that does not wait.
    const reads: Promise<unknown>[] = [];
    const tracked = <T>(read: Promise<T>) => (reads.push(read.catch(() => {})), read);
    await onProgress?.({
      stage,
      pass: history.length,
      maxPasses,
      objective: history[history.length - 1],
      backend: space.engine.backend,
      device: space.engine.device,
      topWords: (count = 10) => tracked(this.#topWords(space, checkInteger('count', count, 0))),
      model: async () => {
        if (stage !== 'fit' || !(space instanceof Workspace))
          throw invalidOption('For a checkpoint, the stage', '"fit"', stage);
        const model = await tracked(
          latest().then((passes) => this.model(space, { history: passes, converged: false })),
        );
        return { ...model, state: { ...model.state, fitOptions: storedOptions(this.plan) } };
      },
    });
    await Promise.all(reads);
    throwIfAborted(signal);
  }

  async #topWords({ engine, words, readTopics }: Shown, count: number): Promise<string[][]> {
    const table = await (readTopics?.() ?? engine.read(words));
    const column = new Float32Array(this.origins.words.vocabulary.length);
    const width = table.length / column.length;
    const lists: string[][] = [];
    // While topics are being split the table has further columns, and before a split into blocks it has fewer.
    for (const k of indices(this.plan.topics)) {
      for (let w = 0; w < column.length; w++) column[w] = table[w * width + (k % width)];
      lists.push(largest(column, count).map((w) => this.origins.words.vocabulary[w]));
      if (this.pacer.due) await this.pacer.pause();
    }
    return lists;
  }

  async #agreement(estimates: Estimates, order: readonly number[]): Promise<number[] | undefined> {
    if (this.starts.length > 0) return agreementOf(estimates, this.starts, this.pacer);
    const before = this.plan.resume?.training.agreement;
    return before && order.map((k) => before[k]);
  }

  async #topicWarnings(fitted: Estimates & FittedTopics): Promise<string[]> {
    const {
      seedCompany,
      pacer,
      origins: { inheritance },
    } = this;
    return [
      ...(await duplicateTopicWarning(fitted, pacer)),
      ...(seedCompany ? await straySeedWarnings(fitted, seedCompany, pacer) : []),
      ...(inheritance ? await changedSubjectWarnings(fitted, inheritance, pacer) : []),
    ];
  }

  async model(space: Workspace, { history, converged }: Outcome): Promise<Model> {
    const { method, topics, seed, seedWords, sortTopics } = this.plan;
    const [{ documentLengths, learnedFrom, ...counts }, recognised] = await Promise.all([
      this.readCounts(space),
      this.recognise(),
    ]);
    const pinned = sortTopics ? toSeedLists(seedWords).length : topics;
    const { estimates, order } = await assemble({ ...counts, priors: space.priors }, pinned, this.pacer);
    const { vocabulary, text } = this.origins.words;
    const given = namesOf(this.plan);
    const names = given && order.map((k) => given[k]);
    const notes = [...this.notes, ...(await this.#topicWarnings({ ...estimates, vocabulary, names, order }))];
    const agreement = await this.#agreement(estimates, order);
    const edits = this.plan.from?.training.edits?.map((edit) => ({ ...edit, refitted: true }));
    const course = {
      backend: space.engine.backend,
      method,
      seed,
      passes: history.length,
      converged,
      history,
      ...(agreement && { agreement }),
      ...(edits && { edits }),
    };
    return createModel({
      kind: METHODS[method].kind,
      vocabulary,
      ...(text && { text }),
      ...estimates,
      documentLengths,
      ...(names && { names }),
      training: { ...course, notes, ...learnedFrom, settings: { ...this.settings } },
      state: { ...recognised, ...this.state },
      ...(await this.readTensors(order)),
    });
  }
}
