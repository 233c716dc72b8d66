import type { Pacer } from '../../core/pacer.ts';
import { drawLogGamma, type Random } from '../../core/random.ts';
import { type Table, TERMS, TOKENS } from '../../engine/engine.ts';
import { termColumn } from '../../engine/row-terms.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { writeRows } from '../../engine/write-rows.ts';

/** Rows are windows on one pool of this many draws, which is far cheaper than a draw for each entry. */
const POOL = 8192;
/** The share of a row that is spread evenly, since under the product rule a zero never recovers. */
const EVEN = 0.1;
/** The shape of a Dirichlet whose draws are so. */
export const NEARLY_EVEN = 30;

/** Shares each row's tokens out by a Dirichlet draw with this shape. */
export function randomRows(
  space: Pick<Workspace, 'engine'>,
  table: Table,
  rowTokens: Float32Array,
  shape: number,
  random: Random,
  pacer: Pacer,
) {
  const K = table.columns;
  const pool = Float64Array.from({ length: POOL + K }, () => Math.exp(drawLogGamma(random, shape)) + 1e-30);
  return writeRows(space, table, pacer, (row, r) => {
    const tokens = rowTokens[r];
    // An empty row takes no draw, so that it changes nothing.
    if (tokens === 0) return;
    const first = Math.floor(random() * POOL);
    let total = 0;
    for (let k = 0; k < K; k++) total += pool[first + k];
    const [scale, even] = [((1 - EVEN) * tokens) / total, (EVEN * tokens) / K];
    for (let k = 0; k < K; k++) row[k] = pool[first + k] * scale + even;
  });
}

/**
 * A `sharp` start gives each document about three topics, which skips the opening plateau. Plain EM and mean-field
 * updates would freeze there, and need a soft one. Words start nearly even.
 */
export async function startAtRandom(
  space: Workspace,
  sharp: boolean,
  random: Random,
  pacer: Pacer,
): Promise<void> {
  const [documentTokens, wordTokens] = [space.data.documentTerms, space.data.wordTerms].map((terms) =>
    termColumn(terms, TOKENS),
  );
  await randomRows(
    space,
    space.documents,
    documentTokens,
    sharp ? 3 / space.engine.topics : 10,
    random,
    pacer,
  );
  await randomRows(space, space.words, wordTokens, NEARLY_EVEN, random, pacer);
}

/** Spreads each document's tokens evenly over the topics. */
export function startEvenly(space: Workspace, pacer: Pacer): Promise<void> {
  const { documentTerms } = space.data;
  return writeRows(space, space.documents, pacer, (row, d) => {
    row.fill(documentTerms[d * TERMS + TOKENS] / row.length);
  });
}
