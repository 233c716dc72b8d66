// A project's list of fits, and what becomes of its data when one takes another's place.
import { invalidOption } from '../core/checks.ts';
import type { InputRow } from '../formats/index.ts';
import type { ColumnChoices, Fit, OtherFit, ProjectData, Rows, Source } from './data.ts';
import { recordOfFit, recordOfSource } from './encode.ts';
import { partsOf, rememberParts } from './parts.ts';
import type { Stage } from './regroup.ts';

/** A stage, with the texts that its fit is of. */
export interface FullStage<Documents extends Rows = Rows> extends Stage {
  readonly source: Source<Documents>;
  /** Those that it was left with. */
  readonly choices?: ColumnChoices;
}

export function nextNumber({ fit, otherFits = [] }: ProjectData): Fit['number'] {
  return 1 + Math.max(fit?.number ?? 0, otherFits.at(-1)?.fit.number ?? 0);
}

export function otherFit({ otherFits = [] }: ProjectData, number: number): OtherFit {
  const found = otherFits.find(({ fit }) => fit.number === number);
  if (found) return found;
  throw invalidOption('The fit', "the number of one of the project's other fits", number);
}

export function isSameContent(one: Source, other: Source): boolean {
  const [a, b] = [partsOf(one), partsOf(other)];
  return a.texts === b.texts && a.corpus === b.corpus;
}

const columnsBesideText = (source: Source) =>
  source.kind === 'texts'
    ? source.columns.filter((name) => !source.textColumns.includes(name) && name !== source.idColumn)
    : [];

/** The choices without those that name a column which other texts lack. */
function choicesFor(next: Source, { source, comparison, report }: ProjectData): ColumnChoices {
  const kept = columnsBesideText(next);
  const lost = columnsBesideText(source).filter((name) => !kept.includes(name));
  const { by, split, cluster, holding = [], formula } = comparison ?? {};
  const isLost = (name: string) =>
    [by, split, cluster, formula, ...holding].some((choice) => choice?.includes(name));
  const reportColumns =
    report?.reportColumns && [report.reportColumns].flat().filter((name) => !lost.includes(name));
  return {
    comparison: lost.some(isLost) ? undefined : comparison,
    report: reportColumns ? { ...report, reportColumns } : report,
  };
}

function asOtherFit({ fit, settings, source, choices }: FullStage): OtherFit {
  return {
    ...choices,
    fit: recordOfFit(fit),
    settings,
    source: recordOfSource(source),
    parts: partsOf(source, fit),
  };
}

/** The data with `next` as the present stage. `left` joins the list of fits, if there is one. */
export function switched<Documents extends Rows>(
  data: ProjectData<Documents>,
  left: FullStage<Documents> | undefined,
  next: FullStage<Documents>,
  nextSource = data.nextSource,
): ProjectData<Documents> {
  const otherFits = data.otherFits
    ?.filter(({ fit }) => fit.number !== next.fit.number)
    .concat(left ? [asOtherFit(left)] : [])
    .toSorted((a, b) => a.fit.number - b.fit.number);
  const choices = isSameContent(data.source, next.source)
    ? {}
    : (next.choices ?? choicesFor(next.source, data));
  const isWaiting = nextSource && !isSameContent(nextSource, next.source);
  const { fit, settings, source } = next;
  return {
    ...data,
    ...choices,
    fit,
    settings,
    source,
    otherFits,
    nextSource: isWaiting ? nextSource : undefined,
  };
}

const isSameList = <T>(a: readonly T[], b: readonly T[], isSame: (x: T, y: T) => boolean = Object.is) =>
  a.length === b.length && a.every((x, i) => isSame(x, b[i]));

/** The data after its input was read again. A fit stays with the texts that it was made of. */
export function withSource<Documents extends Rows>(
  data: ProjectData<Documents>,
  read: Source<Documents>,
): ProjectData<Documents> {
  const { source, fit } = data;
  if (read === source) return { ...data, nextSource: undefined };
  if (source.kind === 'texts' && read.kind === 'texts') {
    const [before, after] = [source.documents, read.documents];
    const isSame =
      Array.isArray(before) &&
      Array.isArray(after) &&
      isSameList(source.columns, read.columns) &&
      isSameList<InputRow>(
        before,
        after,
        (a, b) => a.id === b.id && a.text === b.text && isSameList(a.cells, b.cells),
      );
    if (isSame) {
      const same = { ...read, documents: source.documents };
      rememberParts(partsOf(source), same);
      return { ...data, source: same, nextSource: undefined };
    }
  }
  return fit ? { ...data, nextSource: read } : { ...data, source: read };
}
