import type { Stability } from '../../analysis/index.ts';
import { counted } from '../../core/units.ts';
import { cellOf } from '../card-columns.ts';
import type { DocumentPage, Explorer, Overview, SearchResults, Trend, WordBar, WordUses } from '../data.ts';
import { excerpt, EXCERPT_LENGTH, firstCards } from '../display.ts';
import { findMatches } from '../search/find.ts';
import { foldText } from '../search/fold.ts';
import { Query } from '../search/query.ts';
import { exploreFindings, type Findings } from './findings.ts';

/** The data embedded in a report. `typical` and `similar` give documents by their positions in `pages`. */
export interface Snapshot {
  readonly findings: Findings;
  readonly overview: Overview;
  readonly names: readonly string[];
  readonly stability?: Stability;
  readonly excerpted?: string;
  /** Whether the documents are a sample of a streamed input. */
  readonly sampled: boolean;
  /** K each. */
  readonly words: readonly (readonly WordBar[])[];
  /** Of each word in `words`. */
  readonly uses: readonly WordUses[];
  readonly map: readonly (readonly [number, number])[];
  readonly typical: readonly (readonly (readonly [document: number, share: number])[])[];
  readonly pages: readonly DocumentPage[];
  /** How much of their texts the pages hold. */
  readonly texts: 'whole' | 'starts' | 'none';
  /** Whether any of that is blacked out. */
  readonly isCovered: boolean;
  readonly similar: readonly (readonly number[])[];
  readonly trends: readonly Trend[];
  /** The one to show first. */
  readonly column?: string;
}

/** Says what a search of this report covers, unless that is everything. */
function describeScope({ pages, overview, texts, isCovered }: Snapshot): string | undefined {
  const all = counted(overview.documents, overview.cut ? 'passage' : 'document');
  const limits = [
    pages.length < overview.documents &&
      `the ${pages.length.toLocaleString('en')} of the ${all} that it holds`,
    texts === 'starts' && 'the start of a long text',
    texts === 'none' && 'ids and titles, since it holds no excerpts',
    isCovered && 'what is not blacked out',
  ].filter(Boolean);
  if (limits.length === 0) return undefined;
  return `This report can search only ${limits.join(', and only ')}. The workbench searches everything.`;
}

async function search(snapshot: Snapshot, typed: string, count: number): Promise<SearchResults> {
  const { pages, overview } = snapshot;
  const { title } = overview.heads;
  const textIds = pages.map(({ card }) => (overview.cut ? card.id.replace(/#\d+$/, '') : card.id));
  const query = new Query(typed);
  const documents = {
    count: pages.length,
    text: (place: number) => pages[place].text,
    heading: (place: number) => `${cellOf(pages[place].card, title) ?? ''}\n${textIds[place]}`,
    source: (place: number) => (overview.cut ? textIds.indexOf(textIds[place]) : place),
  };
  const { positions, phrases, texts } = await findMatches(documents, query);
  const cards = positions.slice(0, count).map((place) => {
    const { card, text } = pages[place];
    return { ...card, excerpt: excerpt(text, EXCERPT_LENGTH, query.firstAt(text)) };
  });
  const more = positions.length > count;
  return { cards, more, documents: positions.length, phrases, texts, scope: describeScope(snapshot) };
}

export function exploreSnapshot(snapshot: Snapshot): Explorer {
  const { words, uses, map, typical, pages, similar, trends, findings } = snapshot;
  const places = new Map(pages.map(({ card }, place) => [card.document, place]));
  return {
    ...exploreFindings(findings),
    words: async (topic) => words[topic],
    uses: async (typed) =>
      uses.find(({ word }) => word === typed) ??
      uses.find(({ word }) => foldText(word) === foldText(typed)) ??
      `This report knows only the words that its topics list, and “${typed}” is not one. The workbench shows any word.`,
    map: async () => map,
    async typical(topic, count) {
      const cards = typical[topic].map(([d, share]) => ({
        ...pages[d].card,
        share: [topic, share] as const,
      }));
      return firstCards(cards, count);
    },
    find: (typed, count) => search(snapshot, typed, count),
    async page(document) {
      if (!places.has(document)) throw new Error('This report does not hold that document.');
      return pages[places.get(document)!];
    },
    similar: async (document) => similar[places.get(document) ?? -1]?.map((place) => pages[place].card) ?? [],
    async trend(column, { period }) {
      const own = trends.filter((trend) => trend.column === column);
      return own.find((trend) => trend.period === period) ?? own[0];
    },
  };
}
