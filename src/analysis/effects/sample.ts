// Which texts a regression can use, and which of them count together.
import { WebtopicsError } from '../../core/errors.ts';
import type { Pacer } from '../../core/pacer.ts';
import { counted } from '../../core/units.ts';
import { checkHasColumn, type Column, type Provenance, readColumn } from '../columns.ts';
import type { TextShares } from '../text-shares.ts';

/** A column in which a text needs a value. */
export interface Requirement {
  readonly column: Column;
  has(text: number): boolean;
  /** Whether only the largest groups count as values. */
  readonly isPartial?: boolean;
}

export interface Sample {
  /** The texts that have words and every value. */
  readonly texts: Int32Array;
  /** T: the cluster of every text. One without a value is a cluster of its own. */
  readonly clusterOf?: Int32Array;
  readonly clusters?: number;
  readonly leftOut: number;
  /** Why texts are left out, and a caution where clusters are few. */
  readonly notes: string[];
}

export const MIN_CLUSTERS = 5;
const FEW_CLUSTERS = 20;

async function openClusters(corpus: Provenance, name: string, shares: TextShares, pacer: Pacer) {
  checkHasColumn(corpus, name);
  const column = await readColumn(corpus, name, shares.starts, pacer);
  if (!column.summary.isList) return column;
  throw new WebtopicsError(
    'invalid-input',
    `"${name}" holds lists, but a text can be in only one cluster. Use a column with one speaker or source for each text.`,
  );
}

export async function chooseSample(
  corpus: Provenance,
  shares: TextShares,
  needed: readonly Requirement[],
  cluster: string | undefined,
  pacer: Pacer,
): Promise<Sample> {
  const clustering = cluster === undefined ? undefined : await openClusters(corpus, cluster, shares, pacer);
  const kept: number[] = [];
  const lacking = needed.map(() => 0);
  let wordless = 0;
  await pacer.each(shares.tokens.length, 4096, (start, end) => {
    for (let t = start; t < end; t++) {
      const lacked = needed.findIndex((each) => !each.has(t));
      if (shares.tokens[t] === 0) wordless++;
      else if (lacked >= 0) lacking[lacked]++;
      else kept.push(t);
    }
  });
  const texts = Int32Array.from(kept);
  const leftOut = shares.tokens.length - texts.length;
  const causes = [
    ...lacking.map(
      (count, i) =>
        [
          count,
          `${needed[i].isPartial ? 'outside the largest groups' : 'without a usable value'} of "${needed[i].column.summary.name}"`,
        ] as const,
    ),
    [wordless, 'with too few known words'] as const,
  ].flatMap(([count, cause]) => (count > 0 ? `${count.toLocaleString('en')} ${cause}` : []));
  const notes =
    leftOut > 0
      ? [
          `Of ${counted(shares.tokens.length, 'text')}, we left out ${new Intl.ListFormat('en-GB').format(causes)}.`,
        ]
      : [];
  if (!clustering || texts.length === 0) return { texts, leftOut, notes };

  const { codes, values } = clustering;
  const named = texts.map((t) => codes[t]).filter((code) => code >= 0);
  const clusters = new Set(named).size;
  if (clusters < MIN_CLUSTERS) {
    throw new WebtopicsError(
      'invalid-input',
      `"${cluster}" has only ${counted(clusters, 'value')}, too few clusters to judge how they vary. Use a column with at least ${MIN_CLUSTERS}, or hold this one constant instead.`,
    );
  }
  if (clusters < FEW_CLUSTERS)
    notes.push(`"${cluster}" has only ${clusters} values, so the intervals are wide and approximate.`);
  const alone = texts.length - named.length;
  if (alone > 0)
    notes.push(
      `We took each text without a value of "${cluster}" (${alone.toLocaleString('en')} in all) for a source of its own.`,
    );
  let next = values.length;
  const clusterOf = codes.map((code) => (code < 0 ? next++ : code));
  return { texts, clusterOf, clusters: clusters + alone, leftOut, notes };
}

/** Refuses to compare groups that are the clusters themselves. */
export function checkNotCluster(column: string, cluster: string | undefined): void {
  if (column !== cluster) return;
  throw new WebtopicsError(
    'invalid-option',
    `"${column}" cannot be both what is compared and the speaker or source: each group would be one cluster, which gives no interval.`,
  );
}
