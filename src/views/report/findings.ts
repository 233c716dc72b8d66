import type { LabelAgreement, Period } from '../../analysis/index.ts';
import type { Explorer, Links, Wording } from '../data.ts';

/** An answer, or why the report has none. */
export type Stored<T> = T | string;

/** The wording, links and agreement that a report holds. The lists are by column. */
export interface Findings {
  readonly links: Stored<Links>;
  /** K each. */
  readonly wordings: readonly (readonly [column: string, wordings: Stored<readonly Wording[]>])[];
  /** The same for the column of dates that is charted first, by other periods than the usual one. */
  readonly periods: readonly {
    readonly column: string;
    readonly period: Period;
    readonly wordings: readonly Wording[];
  }[];
  readonly agreements: readonly (readonly [column: string, agreement: Stored<LabelAgreement>])[];
}

export function exploreFindings({
  links,
  wordings,
  periods,
  agreements,
}: Findings): Pick<Explorer, 'wording' | 'links' | 'agreement'> {
  return {
    links: async () => (typeof links === 'string' ? { links: [], whyNone: links, notes: [] } : links),
    async wording(topic, column, { period }) {
      const byPeriod = periods.find((each) => each.column === column && each.period === period);
      const stored = byPeriod?.wordings ?? new Map(wordings).get(column)!;
      return typeof stored === 'string'
        ? { groups: [], series: [], isOrdered: false, note: stored }
        : stored[topic];
    },
    async agreement(column) {
      const stored = new Map(agreements).get(column)!;
      if (typeof stored === 'string') throw new Error(stored);
      return stored;
    },
  };
}
