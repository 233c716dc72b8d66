import { type Table, TOKENS } from '../../../engine/engine.ts';
import { termColumn } from '../../../engine/row-terms.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import type { Objective, Rule } from '../../rules/rule.ts';
import { classify, evenWords, type Mixture, SIZE_PRIOR } from './steps.ts';

/** Texts move at once, so two that share a rare word can swap topics for ever. Half a step now and then stops that. */
const DAMP_EVERY = 5;

/** Collapsed updates of a mixture, each text left out in turn. Its objective is the leave-one-out log-likelihood. */
export class MixtureRule implements Rule, Mixture {
  readonly shares: Table;
  readonly sizes: Table;
  readonly wordTerms: Table;
  readonly tokens: number;
  readonly background: number;
  readonly #space: Workspace;
  readonly #posterior: Table;
  readonly #evenWords: Table;
  /** The sum of the logs of the denominators that the topics' sizes lack. */
  readonly #denominators: number;
  #passes: number;

  /** `passes` have been run before. */
  constructor(space: Workspace, background: number, passes = 0) {
    this.#space = space;
    this.#passes = passes;
    this.background = background;
    this.wordTerms = space.wordTerms;
    this.tokens = space.data.tokens;
    this.shares = space.like(space.documents);
    this.sizes = space.like(space.alpha);
    this.#posterior = space.like(space.documents);
    this.#evenWords = evenWords(space);
    const texts = termColumn(space.data.documentTerms, TOKENS).filter(Boolean).length;
    const all = texts + space.engine.topics * SIZE_PRIOR;
    this.#denominators = texts * Math.log(all - 1) + (space.documents.rows - texts) * Math.log(all);
  }

  /** Begins from the workspace's shares of each text. */
  startFromDocuments(): void {
    this.#findShares();
    this.#count(this.shares);
  }

  /** Begins from the workspace's topics, as if the texts were new. */
  startFromWords(): void {
    this.#space.sumTopics(this.#space.words);
    classify(this.#space, this, this.#posterior);
    this.#count(this.#posterior);
  }

  #findShares(): void {
    const { engine, documents, documentTerms } = this.#space;
    engine.normalise({ out: this.shares, counts: documents, terms: documentTerms, power: 1 });
    engine.columnSums({ out: this.sizes, table: this.shares, offset: 0 });
  }

  /** The M-step: every token of a text goes to the text's topics. */
  #count(shares: Table): void {
    const { engine, matrix, documents, words } = this.#space;
    engine.sweep({
      matrix,
      documents: shares,
      words: this.#evenWords,
      documentSums: documents,
      wordSums: words,
    });
    this.#findShares();
  }

  pass(): Objective {
    const space = this.#space;
    space.sumTopics(space.words);
    const total = classify(space, this, this.#posterior);
    if (++this.#passes % DAMP_EVERY === 3) space.mix(this.#posterior, 0.5, this.shares, 0.5);
    this.#count(this.#posterior);
    return () => (total.value - this.#denominators) / this.tokens;
  }

  release(): void {
    for (const table of [this.shares, this.sizes, this.#posterior, this.#evenWords])
      this.#space.engine.release(table);
  }
}
