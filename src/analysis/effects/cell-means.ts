// The mean shares of sets of texts, by the same regression as any other effect.
import type { Pacer } from '../../core/pacer.ts';
import type { TextShares } from '../text-shares.ts';
import { Design } from './design.ts';
import { leastSquares } from './least-squares.ts';
import type { Sample } from './sample.ts';
import { estimateQuantities, type Quantity } from './sandwich.ts';
import { type Covariate, groupVariable, type Variable } from './variables.ts';

export interface Cell {
  readonly name: string;
  readonly texts: Int32Array;
}

interface Request {
  readonly shares: TextShares;
  readonly cells: readonly Cell[];
  /** What the cells are of, for messages. */
  readonly name: string;
  readonly held: readonly Covariate[];
  readonly sample: Sample;
}

/** With nothing held constant the cells do not affect one another, so each is regressed alone, however many they are. */
async function meanOf(
  shares: TextShares,
  texts: Int32Array,
  pacer: Pacer,
  clusterOf?: Int32Array,
): Promise<Quantity> {
  const clusters = clusterOf && renumber(texts.map((t) => clusterOf[t]));
  const fit = await leastSquares({ shares, design: new Design([], [[]]), texts, clusters }, pacer);
  return (await estimateQuantities(fit, [Float64Array.of(1)], pacer))[0];
}

/** The same clusters under the numbers from 0, since sorting takes time for every number up to the largest. */
function renumber(clusters: Int32Array): Int32Array {
  const numbers = new Map([...new Set(clusters)].map((cluster, i) => [cluster, i]));
  return clusters.map((cluster) => numbers.get(cluster)!);
}

async function adjustedMeans({ shares, cells, name, held, sample }: Request, pacer: Pacer) {
  const texts = Int32Array.from(cells.flatMap((cell) => [...cell.texts]));
  const codes = Int32Array.from(cells.flatMap((cell, c) => Array.from(cell.texts, () => c)));
  const compared = groupVariable(
    name,
    codes,
    cells.map((cell) => cell.name),
    cells.map((_, c) => [c]),
  );
  const variables = held.map((each) => each.over(texts));
  const all = [compared, ...variables];
  const design = new Design(all, [[], ...all.map((_, v) => [v])]);
  // A text that is in several cells has several rows, which count together.
  const { clusterOf } = sample;
  const clusters = clusterOf
    ? texts.map((t) => clusterOf[t])
    : texts.length > sample.texts.length
      ? texts
      : undefined;
  const fit = await leastSquares({ shares, design, texts, clusters }, pacer);
  const weights = cells.map((_, c) => design.prediction(new Map([[0, c]]), fit.means));
  return { variables, modelled: await estimateQuantities(fit, weights, pacer) };
}

/** For each cell, the plain mean of independent texts and, where they are asked for, the clustered or adjusted one. */
export async function cellMeans(
  request: Request,
  pacer: Pacer,
): Promise<{ plain: Quantity[]; modelled?: Quantity[]; variables: Variable[] }> {
  const { shares, cells, held, sample } = request;
  async function each(clusterOf?: Int32Array): Promise<Quantity[]> {
    const means: Quantity[] = [];
    for (const { texts } of cells) means.push(await meanOf(shares, texts, pacer, clusterOf));
    return means;
  }
  const plain = await each();
  if (held.length > 0 && cells.length > 0) return { plain, ...(await adjustedMeans(request, pacer)) };
  return { plain, modelled: sample.clusterOf && (await each(sample.clusterOf)), variables: [] };
}
