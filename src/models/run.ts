import { indices, largest } from '../core/arrays.ts';
import { checkInteger } from '../core/checks.ts';
import { throwIfAborted } from '../core/errors.ts';
import type { Pacer } from '../core/pacer.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { TOKENS } from '../engine/engine.ts';
import { assemble, noteOnTwins } from './assemble.ts';
import type { Model, Training } from './model-types.ts';
import { createModel } from './model.ts';
import type { Progress } from './option-types.ts';
import { type Outcome, runPasses, type Schedule } from './passes.ts';
import type { Rule } from './rules/rule.ts';
import type { Settings } from './settings.ts';
import { termColumn, type Workspace } from './workspace.ts';

/** One fit under way: it reports the passes of its stages, and makes a model of a workspace. */
export class Run {
  readonly corpus: Corpus;
  readonly settings: Settings;
  readonly pacer: Pacer;
  readonly notes: string[];
  /** What goes into `training.settings`. */
  readonly recorded: Record<string, number | string> = {};

  constructor(corpus: Corpus, settings: Settings, pacer: Pacer, notes: readonly string[]) {
    this.corpus = corpus;
    this.settings = settings;
    this.pacer = pacer;
    this.notes = [...notes];
  }

  passes(stage: Progress['stage'], space: Workspace, rule: Rule, schedule: Schedule): Promise<Outcome> {
    const onPass = (history: readonly number[]) => this.report(stage, space, history, schedule.maxPasses);
    return runPasses(space.engine, rule, { ...schedule, onPass });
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
      model: () =>
        tracked(this.model(space, { history: stage === 'fit' ? [...history] : [], converged: false })),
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
      lists.push(largest(column, count).map((w) => this.corpus.vocabulary[w]));
      if (this.pacer.due) await this.pacer.pause();
    }
    return lists;
  }

  async model(space: Workspace, { history, converged }: Outcome): Promise<Model> {
    const { engine, priors, data } = space;
    const { kind, algorithm, topics, seed, from, seedWords, sortTopics } = this.settings;
    const wordCounts = await engine.read(space.words);
    const documentCounts = await engine.read(space.documents);
    const pinned = (sortTopics ?? !from) ? (seedWords?.length ?? 0) : topics;
    const { estimates } = await assemble({ wordCounts, documentCounts, priors }, pinned, this.pacer);
    const training: Training = {
      backend: engine.backend,
      method: algorithm,
      seed,
      passes: history.length,
      converged,
      history,
      notes: [...this.notes, ...(await noteOnTwins(estimates, this.pacer))],
      documents: space.documents.rows,
      tokens: data.tokens,
      settings: { ...this.recorded },
    };
    const { vocabulary, text } = this.corpus;
    const documentLengths = termColumn(data.documentTerms, TOKENS);
    const optional = { ...(text && { text }), ...(from?.names && { names: from.names }) };
    return createModel({ kind, vocabulary, ...estimates, documentLengths, training, ...optional });
  }
}
