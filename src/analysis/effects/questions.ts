// The contrasts and adjusted curves that a design can answer.
import { indices } from '../../core/arrays.ts';
import type { Design, Weights } from './design.ts';
import type { Variable } from './variables.ts';

export interface ContrastLabel {
  readonly column: string;
  /** The estimate is the share in `level` less that in `reference`. */
  readonly level: string;
  readonly reference: string;
}

export interface CurveLabel {
  readonly column: string;
  /** A group, a number, or a date as YYYY-MM-DD. A bare year is a number. */
  readonly value: string | number;
  /** Where the column interacts with one of groups: that column, and the group whose curve this is. */
  readonly split?: string;
  readonly group?: string;
}

export interface Question<Label> {
  readonly label: Label;
  readonly weights: Weights;
}

/** With more groups than this, each is compared only with the reference. */
const ALL_PAIRS = 6;
const CURVE_POINTS = 40;

/** Differences between groups, averaged over the texts' other values. */
export function contrastsOf(design: Design, means: Float64Array): Question<ContrastLabel>[] {
  return design.variables.flatMap(({ column, levels }, v) => {
    const at = levels.map((_, level) => design.prediction(new Map([[v, level]]), means));
    return indices(levels.length > ALL_PAIRS ? 1 : levels.length).flatMap((a) =>
      indices(levels.length)
        .slice(a + 1)
        .map((b) => ({
          label: { column, level: levels[b], reference: levels[a] },
          weights: at[b].map((weight, j) => weight - at[a][j]),
        })),
    );
  });
}

/** Its levels, or numbers across the range of the chosen rows: a curve is not drawn past its group's texts. */
function pointsOf({ codes, numbers, levels, describe }: Variable, isChosen: (row: number) => boolean) {
  if (!numbers) return levels.map((value, at) => ({ at, value }));
  const isSeen = new Uint8Array(numbers.length);
  for (let row = 0; row < codes.length; row++) if (isChosen(row)) isSeen[codes[row]] = 1;
  const seen = Float64Array.from(numbers.filter((_, code) => isSeen[code])).toSorted();
  const step = (seen[seen.length - 1] - seen[0]) / (CURVE_POINTS - 1);
  // Each point is a value that some text has, so that none lies in a stretch without texts.
  const points = [seen[0]];
  for (const x of seen) {
    const last = points[points.length - 1];
    const isNext = Math.floor((x - seen[0]) / step) > Math.floor((last - seen[0]) / step);
    if (x > last && (isNext || x === seen[seen.length - 1])) points.push(x);
  }
  return points.map((at) => ({ at, value: describe?.(at) ?? at }));
}

/** The mean share at each value of each column, averaged over the texts' other values. */
export function curvesOf(design: Design, means: Float64Array): Question<CurveLabel>[] {
  const { variables, terms } = design;
  return variables.flatMap((variable, v) => {
    const { column } = variable;
    const partners = terms.filter((term) => term.length === 2 && term.includes(v)).flat();
    const splits = partners.filter((other) => other !== v && variables[other].form === 'groups');
    const curve = (isChosen: (row: number) => boolean, more: [number, number][], label: object) =>
      pointsOf(variable, isChosen).map(({ at, value }) => ({
        label: { column, value, ...label },
        weights: design.prediction(new Map([[v, at], ...more]), means),
      }));
    const apart = splits.flatMap((s) => {
      const { column: split, levels, levelsOf, codes } = variables[s];
      return levels.flatMap((group, level) =>
        curve((row) => levelsOf![codes[row]].includes(level), [[s, level]], { split, group }),
      );
    });
    return [...curve(() => true, [], {}), ...apart];
  });
}
