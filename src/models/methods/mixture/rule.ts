import { type Table, TOKENS } from '../../../engine/engine.ts';
import { termColumn } from '../../../engine/row-terms.ts';
import type { Workspace } from '../../../engine/workspace.ts';
import type { Objective, Rule } from '../../rules/rule.ts';
import { classify, evenWords, type Mixture, SIZE_PRIOR } from './steps.ts';

/** Texts move at once, so two that share a rare word can swap topics for ever. Half a step now and then stops that. */
const DAMP_EVERY = 5;
/** A learned background moves by these factors of its odds. */
const ODDS_STEPS = [1, 1 / 3, 1 / 1.4, 1.4, 3];
/**
 * Its range. A smaller share often predicts a little better, but lets one stray word decide a text's topic, and agrees
 * less with labels.
 */
export const BACKGROUND = { least: 0.3, most: 0.99 };

/** Collapsed updates of a mixture, each text left out in turn. Its objective is the leave-one-out log-likelihood. */
export class MixtureRule implements Rule, Mixture {
  readonly shares: Table;
  readonly sizes: Table;
  readonly wordTerms: Table;
  readonly tokens: number;
  background: number;
  readonly #space: Workspace;
  readonly #posterior: Table;
  readonly #evenWords: Table;
  /** The sum of the logs of the denominators that the topics' sizes lack. */
  readonly #denominators: number;
  #passes: number;

  /** `passes` have been run before. */
  constructor(space: Workspace, background: number, passes: number) {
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

  /** Moves the background's share to the nearby value that predicts each text best from the others. */
  async learnBackground(): Promise<void> {
    const space = this.#space;
    const { shares, sizes, wordTerms, tokens } = this;
    const odds = this.background / (1 - this.background);
    space.sumTopics(space.words);
    const trials = ODDS_STEPS.map((step) => {
      const background = Math.min(Math.max(1 / (1 + 1 / (odds * step)), BACKGROUND.least), BACKGROUND.most);
      return {
        background,
        total: classify(space, { shares, sizes, wordTerms, tokens, background }, this.#posterior),
      };
    });
    await space.engine.finish();
    this.background = trials.reduce((best, other) =>
      other.total.value > best.total.value ? other : best,
    ).background;
  }

  release(): void {
    for (const table of [this.shares, this.sizes, this.#posterior, this.#evenWords])
      this.#space.engine.release(table);
  }
}
