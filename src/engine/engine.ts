import type { SparseCounts } from '../corpus/counts.ts';

/** Where the work is done: on the GPU, on the CPU, or in slow f64 JavaScript that checks the other two. */
export type Backend = 'webgpu' | 'wasm' | 'reference';

/** What a table's rows stand for. A 'topics' table is a single row, or one for each block. */
export type Axis = 'documents' | 'words' | 'topics';

/** Floats that stay on the device. Only the engine that made a table may use it. */
export interface Table {
  readonly axis: Axis;
  readonly rows: number;
  /** K; or TERMS for a table of row terms, and 1 for one of blocks. */
  readonly columns: number;
}

/** Sparse counts on the device. */
export interface Matrix {
  readonly documents: number;
  readonly words: number;
  readonly nonZeros: number;
}

/** A matrix's independent parts: the documents from documents[i] up to documents[i + 1] have only the like range of words. */
export interface Parts {
  readonly documents: readonly number[];
  readonly words: readonly number[];
}

/** The topics of a block, which fill one cache line. Only an engine of this many topics can have blocks. */
export const BLOCK_WIDTH = 16;
/** The blocks of topics that each non-zero reaches. One u32 has a byte for each. */
export const CHOICES = 4;

/** One axis of a block matrix. Its owners, the documents or the words, have a row for each block that they reach. */
export interface BlockRows {
  /** Owners + 1: owner i has the rows from offsets[i] up to offsets[i + 1]. */
  readonly offsets: Uint32Array;
  /** Each row's block. */
  readonly blocks: Uint32Array;
  /** For each non-zero, CHOICES bytes from the lowest on: its rows, counted from its owner's first. */
  readonly places: Uint32Array;
}

/** Topics in up to 256 blocks, of which only a few can take a share of each non-zero. */
export interface BlockLayout {
  readonly blocks: number;
  readonly documents: BlockRows;
  readonly words: BlockRows;
}

/** Sparse counts with a layout, on the device. `documents` and `words` count the rows of the layout. */
export interface BlockMatrix extends Matrix {
  readonly blocks: number;
}

/** A topic for every token of a matrix of whole counts, in the order of its non-zeros. At first none has one. */
export interface Assignments {
  readonly tokens: number;
}

/** Which rows of the sentence tables belong to each document. */
export interface Chains {
  readonly chains: number;
}

export type Resource = Table | Matrix | Assignments | Chains;

/** A number that a kernel adds up. It is valid once `finish` has resolved. */
export interface Total {
  readonly value: number;
}

/** A table of row terms has these four columns, for each document or word. */
export const TERMS = 4;
/** N: the row's tokens. */
export const TOKENS = 0;
/** O: the row's tokens with one left out, so N - 1 for whole counts. */
export const OTHERS = 1;
/** O / N, or 0 for an empty row. */
export const KEPT = 2;
/** eta_w for a word; 0 for a document. */
export const PRIOR = 3;

/** No weight is smaller, so that a product of two is a normal f32 and no normaliser is 0. */
export const MIN_WEIGHT = 1e-18;

/**
 * For each non-zero (d, w) with count c, finds responsibilities r over the topics and their normaliser Z.
 * Writes the sums of c r by document and by word, and totals c log Z. Outputs are never inputs.
 */
export interface Sweep {
  readonly matrix: Matrix;
  /** D x K. */
  readonly documents: Table;
  /** V x K. */
  readonly words: Table;
  /** D x K, overwritten. */
  readonly documentSums: Table;
  /** V x K, overwritten. Without it only the documents are updated. */
  readonly wordSums?: Table;
  /** Without it, the product rule: r_k = documents_dk words_wk / Z. */
  readonly leaveOneOut?: LeaveOneOut;
}

/**
 * The leave-one-out rule, on counts n_dk (`documents`) and n_wk (`words`). With m = min(c, 1):
 *
 *     q_k ∝ (n_dk KEPT_d + alpha_k) (n_wk KEPT_w + PRIOR_w) scale_k
 *     r_k = (clamp(n_dk - m q_k, 0, OTHERS_d) + alpha_k) (clamp(n_wk - m q_k, 0, OTHERS_w) + PRIOR_w) scale_k / Z
 *
 * where scale_k = 1 / topicTotals_k. Without `wordSums` the word table holds none of these tokens, and the
 * word's factor is n_wk + PRIOR_w in both lines.
 */
export interface LeaveOneOut {
  /** 1 x K; or, on the documents' axis, D x K for a prior of each document's own. */
  readonly alpha: Table;
  /** 1 x K: n_k + the sum of eta. */
  readonly topicTotals: Table;
  /** D x TERMS. */
  readonly documentTerms: Table;
  /** V x TERMS. */
  readonly wordTerms: Table;
}

/** out = max(a x + b y, floor x), entry by entry. `out` may be x or y. */
export interface Blend {
  readonly out: Table;
  readonly a: number;
  readonly x: Table;
  readonly b: number;
  readonly y: Table;
  readonly floor: number;
}

/**
 * A step of momentum and the weights of tempered EM, in one pass over a table:
 *
 *     x   = max((1 + momentum) counts - momentum out, floor counts)
 *     out = max(((x + prior) / unit)^power scales, MIN_WEIGHT)
 */
export interface Temper {
  /** At first the counts of the pass before. */
  readonly out: Table;
  readonly counts: Table;
  readonly momentum: number;
  readonly floor: number;
  /** Above 0. */
  readonly prior: number;
  readonly unit: number;
  readonly power: number;
  /** rows x 1: each row's block. Without it, all rows are of one. */
  readonly rowBlocks?: Table;
  /** blocks x K; ones when absent. */
  readonly scales?: Table;
  /** blocks x K, overwritten with the sums of x over each block's rows. Only on the words' axis. */
  readonly sums?: Table;
}

/** The product rule, with one normaliser over all of a non-zero's rows. Z must be above 1e-37 c. */
export interface BlockSweep extends Required<Omit<Sweep, 'leaveOneOut'>> {
  readonly matrix: BlockMatrix;
}

/**
 * Turns counts into the product rule's weights. An entry is x_rk = counts_rk + PRIOR_r + alpha_k, and its
 * total t is topicTotals_k where that is given (words), else the sum of x over its row (documents).
 */
export interface Weights {
  /** May be `counts`. */
  readonly out: Table;
  readonly counts: Table;
  /** rows x TERMS. */
  readonly terms: Table;
  /** 1 x K; zeros when absent. */
  readonly alpha?: Table;
  /** 1 x K. */
  readonly topicTotals?: Table;
}

/** Tables that stay on a device. Calls take effect in order, but perhaps not before `finish` or `read`. */
export interface Storage {
  readonly backend: Backend;
  /** The adapter or the number of threads, in words. */
  readonly device: string;
  /** K. */
  readonly topics: number;
  /**
   * Whether the device works by itself while the host goes on. More calls may then be made before a `finish` or a `read`
   * has resolved; the read still gives the table as it was.
   */
  readonly runsAhead?: boolean;

  /** `parts` changes no result, and lets threads work independently. */
  matrix(counts: SparseCounts, words: number, parts?: Parts): Promise<Matrix>;
  /** A table of zeros, K wide unless said. */
  table(axis: Axis, rows: number, columns?: number): Table;
  /** Sets whole rows from `firstRow` on. `values` is row-major and unpadded; the caller may reuse it at once. */
  write(table: Table, values: Float32Array, firstRow?: number): void;
  /** Finishes the work so far, and returns the table row-major and unpadded. */
  read(table: Table): Promise<Float32Array>;
  /** Frees a resource once the work so far is done with it. */
  release(resource: Resource): void;
  /** Resolves when the work so far is done. Rejects if the device was lost, memory ran out or the signal aborted. */
  finish(): Promise<void>;
  /** Frees everything, at any stage. */
  dispose(): void;
}

export interface VariationalKernels {
  sweep(task: Sweep): Total;
  /** out_k = offset + the sum over rows of table_rk. `out` is 1 x K. */
  columnSums(task: { readonly out: Table; readonly table: Table; readonly offset: number }): void;
  blend(task: Blend): void;
  /** out = max((x / t)^power, MIN_WEIGHT), taking x / t as 0 where t is 0. 0 < power <= 1. */
  normalise(task: Weights & { readonly power: number }): void;
  /**
   * With e = digamma(x) - digamma(t) and top_r the largest e of its row, out = max(exp(e - top_r), MIN_WEIGHT).
   * Totals the sum over rows of TOKENS_r top_r, which undoes that scaling in a sweep's total.
   */
  expDigamma(task: Weights): Total;
  /**
   * Totals dirichletTerm(x, its prior) over the entries, less dirichletTerm(t, priorTotal) for each total t:
   * one for each topic where topicTotals is given, else one for each row. Without priorTotal, each x and t stands
   * for its own prior, which leaves the log-gamma terms of the collapsed model.
   */
  dirichletTerms(task: Omit<Weights, 'out'> & { readonly priorTotal?: number }): Total;
}

export interface TemperedKernels {
  temper(task: Temper): void;
  /** Rejects with 'too-large' where the tables would have to be cut into parts. */
  blockMatrix(counts: SparseCounts, layout: BlockLayout): Promise<BlockMatrix>;
  sweepBlocks(task: BlockSweep): Total;
}

/** Random draws are a function of `key` and their place alone. Backends agree in distribution, not draw by draw. */
export interface SamplerKernels {
  /** `counts` are those that `matrix` was made from. */
  assignments(matrix: Matrix, counts: SparseCounts): Promise<Assignments>;
  /** Finishes the work so far, and returns each token's topic. */
  readAssignments(assignments: Assignments): Promise<Uint16Array>;
  /**
   * out_wk = max(g_wk / the largest g of column k, MIN_WEIGHT), with g_wk ~ Gamma(counts_wk + PRIOR_w), drawn in log
   * space. Divided by its sum, a column is a draw from its Dirichlet.
   */
  drawTopics(task: { out: Table; counts: Table; terms: Table; key: number }): void;
  /**
   * In each document, token by token: takes its topic out of `documents`, draws a new one with chances in
   * proportion to (documents_dk + alpha_k) words_wk / topicTotals_k, and puts that in.
   */
  sampleTokens(task: TokenSweep): void;
}

export interface TokenSweep {
  readonly matrix: Matrix;
  readonly assignments: Assignments;
  /** D x K whole counts of the assignments, updated in place. */
  readonly documents: Table;
  /** V x K. */
  readonly words: Table;
  /** 1 x K each. */
  readonly alpha: Table;
  readonly topicTotals: Table;
  /** V x K, overwritten with the counts of the new assignments. */
  readonly wordSums: Table;
  /** A whole number below 2^32. */
  readonly key: number;
}

/**
 * RATM's step along each document's sentences; src/engine/reference/sentences.ts gives the rule. The S sentences are
 * the rows of a matrix, so their tables lie on the documents' axis. There are W + 1 slots, with W from 0 to 8.
 */
export interface Attend {
  readonly chains: Chains;
  /** S x K: n_s. */
  readonly counts: Table;
  /** S x TERMS. */
  readonly terms: Table;
  /** 1 x K. */
  readonly alpha: Table;
  /** W + 1: the prior of attention, pi. */
  readonly slotPriors: readonly number[];
  /** kappa, up to 1e9. */
  readonly concentration: number;
  /** S x (W + 1): u_s, updated in place. */
  readonly slotUse: Table;
  /** D x K: rho, updated in place. */
  readonly documents: Table;
  /** S x K, overwritten: f_s, what later sentences see. */
  readonly means: Table;
  /** S x K, overwritten: g_s, each sentence's prior for the sweep, which leaves out its own tokens. */
  readonly priors: Table;
}

export interface SentenceKernels {
  /** `offsets` has D + 1 entries: document d owns the sentences from offsets[d] up to offsets[d + 1]. */
  chains(offsets: Uint32Array): Promise<Chains>;
  /** Totals TOKENS_s log(OTHERS_s + the sum of g_s), the denominators that a sweep's total lacks. */
  attend(task: Attend): Total;
}

/**
 * The log-likelihood of each document if all its tokens came from one topic, or from a background:
 *
 *     own_wk = (max(n_wk - c shares_dk, 0) + PRIOR_w) / max(topicTotals_k - TOKENS_d shares_dk, etaTotal)
 *     out_dk = the sum over non-zeros of c log(topicWeight own_wk + backgroundWeight (OTHERS_w + PRIOR_w))
 */
export interface DocumentScores {
  /** D x K, overwritten. */
  readonly out: Table;
  readonly matrix: Matrix;
  /** D x K: the part of each document that each topic's counts hold, and that is left out. Zeros for new documents. */
  readonly shares: Table;
  /** V x K: n_wk. */
  readonly words: Table;
  /** 1 x K: n_k + etaTotal. */
  readonly topicTotals: Table;
  readonly documentTerms: Table;
  readonly wordTerms: Table;
  readonly etaTotal: number;
  readonly topicWeight: number;
  readonly backgroundWeight: number;
}

/** Turns rows of logs into shares, in place: max((max(sizes_k - shares_dk, 0) + prior) exp(table_dk) / Z, MIN_WEIGHT). */
export interface Softmax {
  /** D x K each. */
  readonly table: Table;
  readonly shares: Table;
  /** 1 x K. */
  readonly sizes: Table;
  /** Above 0. */
  readonly prior: number;
}

/** The E-step of a model with one topic a document. Its M-step is a product sweep with even words. */
export interface MixtureKernels {
  scoreDocuments(task: DocumentScores): void;
  /** Totals log Z. */
  softmax(task: Softmax): Total;
}

/** All that a model asks of a backend. src/engine/reference is its executable specification. */
export interface Engine
  extends Storage, VariationalKernels, TemperedKernels, SamplerKernels, SentenceKernels, MixtureKernels {}

type SweepRule = 'product' | 'leave-one-out' | 'leave-one-out with own priors';

/** The kernels, as far as a backend may compile them apart. */
export type KernelName =
  | `sweep, ${SweepRule}${'' | ', words fixed'}`
  | 'sweep, in blocks'
  | 'temper'
  | 'column sums'
  | 'blend'
  | 'normalise'
  | 'exp-digamma'
  | 'Dirichlet terms'
  | 'draw topics'
  | 'sample tokens'
  | 'attend'
  | 'score documents'
  | 'softmax';

/** What a backend is told before it starts. */
export interface EngineRequest {
  readonly topics: number;
  /** The size of the job, from which a backend estimates its memory. */
  readonly documents: number;
  readonly words: number;
  readonly nonZeros: number;
  /** The most tables of K columns that live at once, on each axis. */
  readonly documentTables: number;
  readonly wordTables: number;
  /** The tokens that will have assignments. */
  readonly tokens?: number;
  /** Whether chains will be used; `documents` then counts sentences. */
  readonly chained?: boolean;
  /** Whether no sweep will ask for word sums. */
  readonly fixedWords?: boolean;
  /** Kernels that the job will use, for a backend to prepare early. It may use others too. */
  readonly expectedKernels?: readonly KernelName[];
  readonly signal?: AbortSignal;
}
