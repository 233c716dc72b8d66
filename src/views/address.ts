// A view's address, such as #view=documents&topic=3&document=17. The workbench and the report read the same ones.
import { batch } from '@preact/signals';
import type { Comparison } from '../analysis/index.ts';
import { CARDS, comparisonOf, firstTab, type Focus, focusOn, QUERY_LENGTH } from './board.ts';
import type { Overview } from './data.ts';

export type Address = URLSearchParams;

/** The views that depend on the chosen column. The others' addresses leave that choice as it is. */
const COMPARING = new Set(['trends', 'wording', 'together', 'labels', 'methods']);
/** A link cannot ask for a longer list than this. */
const MOST_CARDS = 1500;

type Entry = readonly [name: string, value: string | number | false | undefined];

function toAddress(entries: readonly Entry[]): Address {
  return new URLSearchParams(
    entries.flatMap(([name, value]) =>
      value === undefined || value === false ? [] : [[name, String(value)]],
    ),
  );
}

function comparisonEntries({ by, period, split, holding = [], cluster }: Comparison): Entry[] {
  return [
    ...Object.entries({ by, period, split, cluster }),
    ...holding.map((name) => ['holding', name] as const),
  ];
}

export function addressOf(focus: Focus): Address {
  const view = focus.tab.value;
  const document = focus.document.value;
  return toAddress([
    ['view', view],
    ['topic', focus.topic.value],
    ['relevance', focus.relevance.value !== 1 && focus.relevance.value],
    ['word', view === 'map' && focus.word.value],
    ['search', focus.query.value || undefined],
    ['cards', focus.cards.value > CARDS && focus.cards.value],
    ['document', document],
    ['page', document !== undefined && focus.page.value > 0 && focus.page.value + 1],
    ...(COMPARING.has(view) ? comparisonEntries(comparisonOf(focus)) : []),
  ]);
}

function readComparison(address: Address, { columns }: Overview): Comparison {
  const isColumn = (name: string) => columns.some((column) => column.name === name);
  const holding = address.getAll('holding').filter(isColumn);
  return {
    by: address.getAll('by').find(isColumn),
    period: columns.flatMap(({ periods = [] }) => periods).find((period) => period === address.get('period')),
    split: address.getAll('split').find(isColumn),
    holding: holding.length > 0 ? holding : undefined,
    cluster: address.getAll('cluster').find((name) => name === '' || isColumn(name)),
  };
}

/** Shows what an address names. What this fit lacks, as after a refit or in a mistyped link, takes its usual value. */
export function goTo(address: Address, focus: Focus, overview: Overview): void {
  function whole(name: string, least: number, most = Infinity): number | undefined {
    const value = Number(address.get(name) || NaN);
    return Number.isSafeInteger(value) && value >= least && value <= most ? value : undefined;
  }
  const relevance = Number(address.get('relevance') || NaN);
  const comparison = readComparison(address, overview);
  const [asked, present] = [comparison, comparisonOf(focus)].map((each) =>
    String(toAddress(comparisonEntries(each))),
  );
  batch(() => {
    focus.tab.value = address.get('view') ?? firstTab(overview.topics.length);
    focus.topic.value = whole('topic', 0, overview.topics.length - 1) ?? 0;
    focus.relevance.value = relevance >= 0 && relevance <= 1 ? relevance : 1;
    if (focus.tab.value === 'map') focus.word.value = address.get('word') || undefined;
    focus.query.value = address.get('search')?.slice(0, QUERY_LENGTH) ?? '';
    focus.cards.value = Math.min(whole('cards', CARDS) ?? CARDS, MOST_CARDS);
    focus.document.value = whole('document', 0);
    focus.page.value = (whole('page', 1) ?? 1) - 1;
    if (asked && asked !== present) focusOn(focus, comparison);
  });
}
