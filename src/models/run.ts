import { indices, largest } from '../core/arrays.ts';
import { checkInteger, invalidOption } from '../core/checks.ts';
import { throwIfAborted } from '../core/errors.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { type Table, TOKENS } from '../engine/engine.ts';
import { anchored } from './anchors.ts';
import { assemble, noteOnTwins } from './assemble.ts';
import type { Model, ModelData, Training } from './model-types.ts';
import { createModel } from './model.ts';
import type { Progress } from './option-types.ts';
import { type Outcome, runPasses, type Schedule } from './passes.ts';
import type { Rule } from './rules/rule.ts';
import type { Settings } from './settings.ts';
import { termColumn } from '../engine/row-terms.ts';
import type { Workspace } from '../engine/workspace.ts';

/** What a method knows of the documents, where the workspace's own rows are not they. */
export interface DocumentState {
  /** D x K, for the model to take over. */
  readonly counts: Float32Array;
  /** D. */
  readonly lengths: Float32Array;
  readonly learnedFrom: Pick<Training, 'documents' | 'tokens'>;
}

/** One fit under way: it reports the passes of its stages, and makes a model of a workspace. */
export class Run {
  readonly settings: Settings;
  readonly pacer: Pacer;
  readonly notes: string[];
  /** What goes into `training.settings`. */
  readonly recorded: Record<string, number | string> = {};
  anchors: Table | undefined;
  readonly #words: Pick<Corpus, 'vocabulary' | 'text'>;

  /** A method whose workspace holds sentences or mini-batches replaces this. */
  readDocuments = async ({ engine, documents, data }: Workspace): Promise<DocumentState> => ({
    counts: await engine.read(documents),
    lengths: termColumn(data.documentTerms, TOKENS),
    learnedFrom: { documents: documents.rows, tokens: data.tokens },
  });

  /** A method's own fields of the model, given that topic k is the fit's order[k]. */
  fields: (order: readonly number[]) => Promise<Partial<ModelData>> = async () => ({});

  constructor(
    words: Pick<Corpus, 'vocabulary' | 'text'>,
    settings: Settings,
    pacer: Pacer,
    notes: readonly string[],
  ) {
    this.#words = words;
    this.settings = settings;
    this.pacer = pacer;
    this.notes = [...notes];
    const { warmStart, alpha, eta, seedWords, from } = settings;
    const facts = { warmStart, seededTopics: seedWords?.length, continued: from && 1 };
    for (const [name, value] of Object.entries(facts)) if (value) this.recorded[name] = value;
    for (const [name, value] of Object.entries({ alpha, eta }))
      if (value === 'auto') this.recorded[name] = value;
  }

  /** Runs a stage, or a part of one whose cap is `cap`. */
  passes(
    stage: Progress['stage'],
    space: Workspace,
    rule: Rule,
    schedule: Schedule,
    cap = schedule.maxPasses,
  ): Promise<Outcome> {
    const onPass = (history: readonly number[]) => this.report(stage, space, history, cap);
    return runPasses(space.engine, this.anchors ? anchored(rule, space, this.anchors) : rule, {
      ...schedule,
      onPass: this.settings.onProgress && onPass,
    });
  }

  async report(
    stage: Progress['stage'],
    space: Workspace,
    history: readonly number[],
    maxPasses: number,
  ): Promise<void> {
    const { onProgress, signal } = this.settings;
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
        if (stage !== 'fit') throw invalidOption('For a checkpoint, the stage', '"fit"', stage);
        return tracked(this.model(space, { history: [...history], converged: false }));
      },
    });
    await Promise.all(reads);
    throwIfAborted(signal);
  }

  async #topWords({ engine, words }: Workspace, count: number): Promise<string[][]> {
    const table = await engine.read(words);
    const column = new Float32Array(words.rows);
    const lists: string[][] = [];
    for (const k of indices(engine.topics)) {
      for (let w = 0; w < column.length; w++) column[w] = table[w * engine.topics + k];
      lists.push(largest(column, count).map((w) => this.#words.vocabulary[w]));
      if (this.pacer.due) await this.pacer.pause();
    }
    return lists;
  }

  async model(space: Workspace, { history, converged }: Outcome): Promise<Model> {
    const { engine, priors } = space;
    const { kind, algorithm, topics, seed, from, seedWords, sortTopics } = this.settings;
    const [wordCounts, { counts, lengths, learnedFrom }] = await Promise.all([
      engine.read(space.words),
      this.readDocuments(space),
    ]);
    const pinned = (sortTopics ?? !from) ? (seedWords?.length ?? 0) : topics;
    const { estimates, order } = await assemble(
      { wordCounts, documentCounts: counts, priors },
      pinned,
      this.pacer,
    );
    const notes = [...this.notes, ...(await noteOnTwins(estimates, this.pacer))];
    const run = {
      backend: engine.backend,
      method: algorithm,
      seed,
      passes: history.length,
      converged,
      history,
    };
    const { vocabulary, text } = this.#words;
    const names = from?.names;
    return createModel({
      kind,
      vocabulary,
      ...(text && { text }),
      ...estimates,
      documentLengths: lengths,
      ...(names && { names: order.map((k) => names[k]) }),
      training: { ...run, notes, ...learnedFrom, settings: { ...this.recorded } },
      ...(await this.fields(order)),
    });
  }
}
