import { Pacer } from '../../core/pacer.ts';
import type { Query } from './query.ts';

/** Documents as a search sees them, by their positions from 0. */
export interface Searchable {
  readonly count: number;
  readonly text: (position: number) => string;
  /** Its title and its id. */
  readonly heading: (position: number) => string;
  /** The text that a passage was cut from. The passages of a text are neighbours. */
  readonly source?: (position: number) => number;
}

export interface Matches {
  /** Those with the words side by side come first. */
  readonly positions: readonly number[];
  /** How many those are. */
  readonly phrases: number;
  /** The texts that they all belong to. */
  readonly texts: number;
}

export async function findMatches(
  documents: Searchable,
  query: Query,
  signal?: AbortSignal,
): Promise<Matches> {
  const { count, text, heading, source = (position) => position } = documents;
  const found = { phrase: [] as number[], words: [] as number[] };
  const pacer = new Pacer(signal);
  for (let d = 0; d < count; d++) {
    // A title finds its text once, and not once for each passage.
    const match = query.match(text(d), heading(d), d > 0 && source(d) === source(d - 1));
    if (match) found[match].push(d);
    if (d % 16 === 0 && pacer.due) await pacer.pause();
  }
  const positions = [...found.phrase, ...found.words];
  return { positions, phrases: found.phrase.length, texts: new Set(positions.map(source)).size };
}
