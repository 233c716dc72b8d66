import { indices } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import type { SparseCounts } from '../../../corpus/counts.ts';
import type { Chains, Table, Total } from '../../../engine/engine.ts';
import { toShares } from '../../estimates.ts';
import type { SentenceModel } from '../../method.ts';
import { runPasses } from '../../passes.ts';
import { writeRows } from '../../../engine/write-rows.ts';
import { tally } from '../../../engine/row-terms.ts';
import { Workspace } from '../../../engine/workspace.ts';
import type { Objective, Rule, RuleOptions } from '../../rules/rule.ts';

/** The sum of the attention's prior, pi. */
export const ATTENTION_STRENGTH = 10;
/** At this concentration the updates equal their limit at infinity, to the precision of f32. */
const MAX_CONCENTRATION = 1e9;

export interface SentenceOptions extends RuleOptions {
  readonly slotPriors: readonly number[];
  readonly concentration: number;
}

/**
 * RATM's updates. A pass first finds each sentence's prior from its neighbours' counts (`attend`), and then sweeps
 * the sentences as documents with those priors, by the leave-one-out rule. Its objective is that sweep's.
 */
export class SentenceRule implements Rule {
  /** Its rows are the sentences. */
  readonly space: Workspace;
  readonly tables: Record<'slotUse' | 'documents' | 'means' | 'priors', Table>;
  slotPriors: readonly number[];
  concentration: number;
  readonly #chains: Chains;
  #next: { documents: Table; words?: Table };

  private constructor(space: Workspace, chains: Chains, options: SentenceOptions) {
    const { engine, documents: sentences } = space;
    this.space = space;
    this.#chains = chains;
    this.slotPriors = options.slotPriors;
    this.concentration = options.concentration;
    this.tables = {
      slotUse: engine.table('documents', sentences.rows, options.slotPriors.length),
      documents: engine.table('documents', chains.chains),
      means: space.like(sentences),
      priors: space.like(sentences),
    };
    this.#next = {
      documents: space.like(sentences),
      words: options.fixedTopics ? undefined : space.like(space.words),
    };
  }

  /** Starts from an LDA fit of the whole documents, whose sentences have these counts and `offsets`. */
  static async open(
    lda: Workspace,
    counts: SparseCounts,
    offsets: Uint32Array,
    options: SentenceOptions,
    pacer: Pacer,
  ): Promise<SentenceRule> {
    const { engine, priors } = lda;
    const K = engine.topics;
    const space = await Workspace.open(engine, await tally(counts, lda.words.rows, pacer), priors);
    const rule = new SentenceRule(space, await engine.chains(offsets), options);
    space.mix(space.words, 0, lda.words, 1);
    engine.write(space.topicTotals, await engine.read(lda.topicTotals));
    space.mix(rule.tables.documents, 0, lda.documents, options.slotPriors.at(-1)! / ATTENTION_STRENGTH);

    // The first counts of a sentence are its words' responsibilities under its document's topics.
    const documentCounts = await engine.read(lda.documents);
    let d = 0;
    await writeRows(space, rule.tables.priors, pacer, (row, s) => {
      while (offsets[d + 1] <= s) d++;
      for (let k = 0; k < K; k++) row[k] = documentCounts[d * K + k] + priors.alpha[k];
    });
    rule.#sweep();
    return rule;
  }

  #sweep(): Total {
    const { space } = this;
    const { engine, matrix, documents, words, topicTotals, documentTerms, wordTerms } = space;
    const next = this.#next;
    if (next.words) space.sumTopics(words);
    const leaveOneOut = { alpha: this.tables.priors, topicTotals, documentTerms, wordTerms };
    const total = engine.sweep({
      matrix,
      documents,
      words,
      documentSums: next.documents,
      wordSums: next.words,
      leaveOneOut,
    });
    this.#next = { documents, words: next.words && words };
    [space.documents, space.words] = [next.documents, next.words ?? words];
    return total;
  }

  attend(): Total {
    const { engine, documents: counts, documentTerms: terms, alpha } = this.space;
    const concentration = Math.min(this.concentration, MAX_CONCENTRATION);
    return engine.attend({
      ...this.tables,
      chains: this.#chains,
      counts,
      terms,
      alpha,
      slotPriors: this.slotPriors,
      concentration,
    });
  }

  pass(): Objective {
    const [denominators, total] = [this.attend(), this.#sweep()];
    return () => (total.value - denominators.value) / this.space.data.tokens;
  }

  /** Ends the passes. The workspace's rows become n_s + g_s, which are in proportion to the sentences' topics. */
  release(): void {
    const { space } = this;
    this.attend();
    space.mix(space.documents, 1, this.tables.priors, 1);
    const { documents, words } = this.#next;
    for (const resource of [
      this.#chains,
      this.tables.means,
      this.tables.priors,
      documents,
      ...(words ? [words] : []),
    ]) {
      space.engine.release(resource);
    }
  }

  /** After `release`: S x K topic shares and S x (W + 1) attention. */
  async results(pacer: Pacer): Promise<{ sentenceTopic: Float32Array; attention: Float32Array }> {
    const { engine, documents: sentences } = this.space;
    const [sentenceTopic, attention] = [await engine.read(sentences), await engine.read(this.tables.slotUse)];
    const [none, slotPriors] = [new Float32Array(engine.topics), Float32Array.from(this.slotPriors)];
    await pacer.each(sentences.rows, 256, (start, end) => {
      toShares(sentenceTopic, none, start, end);
      toShares(attention, slotPriors, start, end);
    });
    return { sentenceTopic, attention };
  }
}

/** Half of the attention on the document, and the rest shared by the earlier sentences. */
export function startingSlotPriors(window: number): number[] {
  return indices(window + 1).map(
    (c) => ATTENTION_STRENGTH * (window === 0 ? 1 : c < window ? 0.5 / window : 0.5),
  );
}

const FOLD_IN_PASSES = 12;

export const foldInSentences: SentenceModel['foldIn'] = async (lda, model, counts, offsets, pacer) => {
  const slotPriors = Array.from(model.meanAttention ?? [1], (share) => ATTENTION_STRENGTH * share);
  const options = {
    slotPriors,
    concentration: Number(model.training.settings.concentration),
    fixedTopics: true,
  };
  const rule = await SentenceRule.open(lda, counts, offsets, options, pacer);
  if (counts.words.length > 0) await runPasses(lda.engine, rule, { maxPasses: FOLD_IN_PASSES, tolerance: 0 });
  else rule.release();
  return { space: rule.space, documents: rule.tables.documents, results: (on) => rule.results(on) };
};
