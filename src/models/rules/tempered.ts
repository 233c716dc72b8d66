import type { RowBlocks } from '../../engine/block-layout.ts';
import { type BlockMatrix, type KernelName, TERMS, TOKENS } from '../../engine/engine.ts';
import type { Tallied } from '../../engine/row-terms.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { Trajectory } from './momentum.ts';
import type { Rule } from './rule.ts';

export const TEMPERED_KERNELS: KernelName[] = ['temper', 'sweep, product'];

/** Momentum falls to this over a rule's passes. Above 1 it is safe only because of the floor. */
export const LAST_MOMENTUM = 0.8;
const FLOOR = 0.5;
const MIN_POWER = 0.6;

/** A workspace, or the like of one whose topics are in blocks. */
export interface CountTables extends Pick<Workspace, 'engine' | 'data' | 'matrix' | 'documents' | 'words'> {
  readonly blocks?: RowBlocks & { readonly count: number };
}

export const vocabularySizeOf = ({ wordTerms }: Tallied) => wordTerms.length / TERMS;

function rowsInUse(terms: Float32Array): number {
  let rows = 0;
  for (let at = TOKENS; at < terms.length; at += TERMS) if (terms[at] > 0) rows++;
  return rows;
}

/**
 * The power at which sampling noise can no longer grow into a topic, while real structure still can. Near the even
 * solution a pattern grows by power x (1 + s) in a pass, s being its singular value in the normalised counts, and
 * for N tokens of pure noise s reaches sqrt(D / N) + sqrt(V / N) (Marchenko and Pastur 1967).
 */
export function noiseTemperature({ data }: Pick<Workspace, 'data'>): number {
  const tokens = Math.max(data.tokens, data.counts.words.length);
  const [documents, words] = [data.documentTerms, data.wordTerms].map(rowsInUse);
  return Math.max(1 / (1 + Math.sqrt(documents / tokens) + Math.sqrt(words / tokens)), MIN_POWER);
}

/** The geometric mean, over the tokens, of their document's length. It stands in for each length in the objective. */
function usualLength({ documentTerms: terms, tokens }: Tallied): number {
  let total = 0;
  for (let at = TOKENS; at < terms.length; at += TERMS) total += terms[at] && terms[at] * Math.log(terms[at]);
  return Math.exp(total / tokens);
}

export interface TemperedOptions {
  readonly passes: number;
  /** At the first pass. Heavy momentum deals the topics out anew. */
  readonly momentum: number;
  readonly alpha: number;
  readonly eta: number;
  /** A topic's weight falls by this power of its size, which evens the sizes out. */
  readonly balance?: number;
}

/**
 * Tempered EM with heavy momentum. Tempering holds off overfitting as leaving a token out does, at under half the
 * cost of a pass, and lets words change topic far sooner.
 */
export function temperedRule(space: CountTables, options: TemperedOptions): Rule {
  const { passes, momentum: first, alpha, eta, balance = 0 } = options;
  const { engine, data } = space;
  const matrix = 'blocks' in space.matrix ? (space.matrix as BlockMatrix) : undefined;
  const blocks = space.blocks?.count ?? 1;
  const power = noiseTemperature(space);
  const etaTotal = eta * vocabularySizeOf(data);
  const [topicSize, length] = [data.tokens / (blocks * engine.topics) + etaTotal, usualLength(data)];
  const [sums, scales] = [engine.table('topics', blocks), engine.table('topics', blocks)];
  const [documents, words] = [new Trajectory(space, 'documents'), new Trajectory(space, 'words')];
  let done = 0;
  return {
    pass() {
      const momentum = done === 0 ? 0 : first + ((LAST_MOMENTUM - first) * done) / (passes - 1);
      done++;
      const step = { momentum, floor: FLOOR, power };
      engine.temper({
        ...step,
        out: words.previous,
        counts: space.words,
        rowBlocks: space.blocks?.words,
        prior: eta,
        unit: topicSize,
        sums,
      });
      // The topics' totals are known only now, so they divide the documents' weights in place of the words'.
      const inverse = { momentum: 0, floor: 0, power: -power * (1 + balance) };
      engine.temper({ ...inverse, out: scales, counts: sums, prior: etaTotal, unit: topicSize });
      engine.temper({
        ...step,
        out: documents.previous,
        counts: space.documents,
        rowBlocks: space.blocks?.documents,
        prior: alpha,
        unit: length,
        scales,
      });
      const task = {
        documents: documents.previous,
        words: words.previous,
        documentSums: documents.next,
        wordSums: words.next,
      };
      const total = matrix
        ? engine.sweepBlocks({ ...task, matrix })
        : engine.sweep({ ...task, matrix: space.matrix });
      documents.advance();
      words.advance();
      return () => total.value / power / data.tokens;
    },
    release() {
      documents.release();
      words.release();
      engine.release(sums);
      engine.release(scales);
    },
  };
}
