import { option, say } from '../../core/messages.ts';
import { counted } from '../../core/units.ts';
import { type Context, quoted } from './context.ts';

/** A streamed file has no end, so only this many ids are remembered. */
const REMEMBERED = 100_000;

/** Counts the rows whose id an earlier row has, for a note after the last. */
export function watchIds(place: string, column: string, context: Context) {
  const seen = new Set<string>();
  let repeats = 0;
  let example: string | undefined;
  return {
    add(id: string): void {
      if (seen.has(id)) {
        repeats++;
        example ??= id;
      } else if (seen.size < REMEMBERED) seen.add(id);
    },
    finish(): void {
      if (example === undefined) return;
      const rows = `${seen.size < REMEMBERED ? '' : 'at least '}${counted(repeats, 'row')}`;
      context.note(
        say`${place}: the id in ${quoted(column)} repeats an earlier one in ${rows}, such as ${quoted(example)}. All are kept, so join the results by their row numbers. For another id, set ${option('idColumn')}.`,
      );
    },
  };
}
