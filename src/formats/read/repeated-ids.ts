import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { type Context, quoted } from './context.ts';

/** A streamed file has no end, so only this many ids are compared. */
const COMPARED = 1 << 21;
/** The ids that are kept as they are, for an example. A set of them all would slow the reading by a quarter. */
const KEPT = 2000;

/** 53 bits, from two runs of FNV-1a with different multipliers. */
function hashOf(id: string): number {
  let low = 0x811c9dc5;
  let high = 0x811c9dc5;
  for (let i = 0; i < id.length; i++) {
    low = Math.imul(low ^ id.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ id.charCodeAt(i), 0x5bd1e995);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Counts the rows whose id an earlier row has, for a note after the last. */
export function watchIds(place: string, column: string, context: Context) {
  const hashes: number[] = [];
  const kept = new Set<string>();
  let example = '';
  let previous = '';
  // Ids that count up cannot repeat.
  let isRising = true;
  return {
    add(id: string): void {
      if (hashes.length === COMPARED) return;
      isRising &&= id.length > previous.length || (id.length === previous.length && id > previous);
      previous = id;
      if (hashes.push(hashOf(id)) <= KEPT && kept.size === kept.add(id).size)
        example ||= `, such as ${quoted(id)}`;
    },
    finish(): void {
      if (isRising) return;
      const sorted = Float64Array.from(hashes).toSorted();
      let repeats = 0;
      for (let i = 1; i < sorted.length; i++) if (sorted[i] === sorted[i - 1]) repeats++;
      if (repeats === 0) return;
      const rows = `${hashes.length < COMPARED ? '' : 'at least '}${counted(repeats, 'row')}`;
      context.note(
        say`${place}: the id in ${quoted(column)} repeats an earlier one in ${rows}${example}. All are kept, so join the results by their row numbers. For another id, set ${option('idColumn')}.`,
      );
    },
  };
}
