import type { LabelAgreement } from '../../analysis/index.ts';
import type { Explorer, Links, Wording } from '../data.ts';

/** An answer, or why the report has none. */
export type Stored<T> = T | string;

/** The wording, links and agreement that a report holds. The last two lists are by column. */
export interface Findings {
  readonly links: Stored<Links>;
  /** K each. */
  readonly wordings: readonly (readonly [column: string, wordings: Stored<readonly Wording[]>])[];
  readonly agreements: readonly (readonly [column: string, agreement: Stored<LabelAgreement>])[];
}

export function exploreFindings({
  links,
  wordings,
  agreements,
}: Findings): Pick<Explorer, 'wording' | 'links' | 'agreement'> {
  return {
    links: async () => (typeof links === 'string' ? { links: [], whyNone: links, notes: [] } : links),
    async wording(topic, column) {
      const stored = new Map(wordings).get(column)!;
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
