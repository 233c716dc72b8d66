// What a run of the benchmark found, and how it is put in words.
export interface Point {
  readonly passes: number;
  /** The passes of our warm start, where they were capped too. */
  readonly warmStart?: number;
  readonly seconds: number;
  readonly perplexity: number;
  readonly npmi: number;
}

/** One library's quality at rising budgets. */
export interface Curve {
  readonly name: string;
  readonly points: readonly Point[];
  /** Whether it was taken from an earlier run. */
  readonly reused?: boolean;
}

/** Curves can be compared only where all of this is the same. */
export interface Setting {
  /** The name of the split's folder, and its training tokens. */
  readonly corpus: string;
  readonly tokens: number;
  readonly topics: number;
  readonly threads: number;
  readonly processor: string;
}

export interface Results {
  readonly setting: Setting;
  /** The arguments of the command. */
  readonly command: readonly string[];
  readonly peers: readonly Curve[];
  /** Ours from one start, at each cap on the passes. */
  readonly capped: Curve;
  /** Our default fit, left to stop: one point at most. */
  readonly usual: Curve;
}

const NPMI_ALLOWANCE = 0.05;

/** A fit matches a peer when its perplexity is no higher, and its NPMI at most 5% lower. */
export function matches(ours: Point, peer: Point): boolean {
  return ours.perplexity <= peer.perplexity && ours.npmi >= peer.npmi - NPMI_ALLOWANCE * Math.abs(peer.npmi);
}

export const curvesOf = ({ peers, capped, usual }: Results) =>
  [capped, usual, ...peers].filter(({ points }) => points.length > 0);

export const titleOf = ({ corpus, topics, threads, processor }: Setting) =>
  `${corpus}, K = ${topics}; ${threads} threads of ${processor}`;

function tableRow([name, ...figures]: readonly string[]): string {
  return `| ${[name.padEnd(24), ...figures.map((figure) => figure.padStart(10))].join(' | ')} |`;
}

export const TABLE_HEAD = [
  tableRow(['Fit', 'Passes', 'Seconds', 'Perplexity', 'NPMI']),
  tableRow(['-'.repeat(24), ...Array<string>(4).fill('---------:')]),
].join('\n');

const passesOf = ({ warmStart, passes }: Point) => (warmStart ? `${warmStart}+${passes}` : String(passes));

export function pointRow(name: string, point: Point): string {
  const { seconds, perplexity, npmi } = point;
  return tableRow([name, passesOf(point), seconds.toFixed(2), perplexity.toFixed(0), npmi.toFixed(3)]);
}

function verdict(ours: Curve, goal: Point): string {
  const [first] = ours.points
    .filter((point) => matches(point, goal))
    .toSorted((a, b) => a.seconds - b.seconds);
  const shown = first ?? ours.points.at(-1)!;
  const [{ seconds }, passes] = [shown, passesOf(shown)];
  const cost = `${seconds.toFixed(2)} s, ${passes} ${passes === '1' ? 'pass' : 'passes'}`;
  return first
    ? `  ${ours.name} matches it ${(goal.seconds / seconds).toFixed(1)} times sooner (${cost})`
    : `  ${ours.name} does not match it (${cost})`;
}

/** For each peer, how many times sooner we reach its final quality. */
export function verdicts({ peers, capped, usual }: Results): string[] {
  return peers.flatMap(({ name, points, reused }) => {
    const goal = points.at(-1)!;
    return [
      `${name}, ${goal.passes} passes in ${goal.seconds.toFixed(1)} s${reused ? ', timed in an earlier run' : ''}:`,
      ...[capped, usual].filter((ours) => ours.points.length > 0).map((ours) => verdict(ours, goal)),
    ];
  });
}
