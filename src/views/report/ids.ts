import { commonFolder } from '../../formats/read/names.ts';
import type { Results } from '../../formats/write/results.ts';
import { hasPersonalName, isAddress, lookLikeNames, OUTSIDE_PATH } from './personal.ts';

/** A folder this near the root has users' names below it. */
const NEAR_ROOT = /^(?:[a-z]:)?(?:\/|\.\.\/)*(?:(?:home|users)\/)?$/i;
const SAMPLE = 2000;

/** Paths from the folder that holds them all. Unless the values `arePaths`, only those that start outside it count as such. */
export function shortenPaths(values: readonly string[], arePaths: boolean): readonly string[] {
  const isPath = (value: string) => arePaths || OUTSIDE_PATH.test(value);
  const withSlashes = (path: string) => path.replaceAll('\\', '/');
  const paths = values.filter(isPath).map(withSlashes);
  if (paths.length === 0) return values;
  const root = commonFolder(paths);
  const isScattered = NEAR_ROOT.test(root);
  return values.map((value) => {
    if (!isPath(value)) return value;
    const path = withSlashes(value);
    return path.slice(isScattered && OUTSIDE_PATH.test(path) ? path.lastIndexOf('/') + 1 : root.length);
  });
}

/** Whether the ids would tell who wrote the texts. A column called just "id" is judged by its values. */
function arePersonal(ids: readonly string[], column = 'id'): boolean {
  const step = Math.ceil(ids.length / SAMPLE);
  const sample = ids.filter((_, d) => d % step === 0).map((id) => id.replace(/#\d+$/, ''));
  if (sample.some(isAddress)) return true;
  if (column === 'file') return false;
  return (
    hasPersonalName(column.replace(/(?:^|[\s_.-]|(?<=\p{Ll})(?=I))(?:id|Id|ID)$/u, '')) ||
    lookLikeNames(sample)
  );
}

/** The documents' ids in a report: relative paths, the ids as they are or, in place of personal ones, row numbers. */
export function idsForReport(
  { corpus: { ids, passages }, source }: Results,
  isChosen: (column: string) => boolean,
): { ids: readonly string[]; areRowNumbers: boolean } {
  const column = source?.idColumn;
  const shortened = shortenPaths(ids, column === 'file');
  // Without a source, nothing says that the ids are names of files but their extensions.
  const judgedAs = column ?? (/\.(?:txt|md|html?|xml|pdf|docx)(?:#\d+)?$/i.test(ids[0]) ? 'file' : 'id');
  if ((column !== undefined && isChosen(column)) || !arePersonal(shortened, judgedAs))
    return { ids: shortened, areRowNumbers: false };
  const numbered = ids.map((id, d) =>
    passages ? `${passages.sources[d] + 1}${/#\d+$/.exec(id)?.[0] ?? ''}` : String(d + 1),
  );
  return { ids: numbered, areRowNumbers: true };
}
