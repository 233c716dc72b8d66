import { batch, type Signal, signal } from '@preact/signals';
import { type ComponentType, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Comparison, Period, Stability } from '../analysis/index.ts';
import type { DocumentCard, Explorer, Overview } from './data.ts';

/** What the workbench adds to the views. A report has none. */
export interface Editors {
  readonly TopicName: ComponentType<{ topic: number }>;
  readonly WordActions: ComponentType<{ topic: number; word: string }>;
  readonly TopicActions: ComponentType<{ topic: number }>;
  readonly MergeOrSplit: ComponentType<{ topic: number }>;
  readonly BranchActions: ComponentType<{ topics: readonly number[] }>;
  /** For a cut of the tree at this many topics. */
  readonly CutActions: ComponentType<{ topics: number }>;
}

/** More topics than this are first shown as a tree. */
const MANY_TOPICS = 30;

export const firstTab = (topics: number) => (topics > MANY_TOPICS ? 'tree' : 'topic');

/** A list of documents starts with this many cards, and grows by as many. */
export const CARDS = 15;
export const QUERY_LENGTH = 200;

/** The current selection: tab, topic, document and so on. It is kept across refits. */
export function createFocus(topics = 0) {
  return {
    tab: signal<string>(firstTab(topics)),
    topic: signal(0),
    relevance: signal(1),
    /** The word that the map shows. */
    word: signal<string>(),
    /** The search among the documents, and the length of their list. */
    query: signal(''),
    cards: signal(CARDS),
    /** The document that is open, if any, and its page from 0. */
    document: signal<number>(),
    page: signal(0),
    column: signal<string>(),
    /** The column of speakers or sources, whose texts count together; '' if the reader has said that there is none. */
    cluster: signal<string>(),
    /** The other choices of the Trends view. */
    comparison: signal<Omit<Comparison, 'by' | 'cluster'>>({}),
    /** The number of branches at the top of the tree, if the reader has set it, and the keys of the open ones. */
    branches: signal<number>(),
    openBranches: signal<ReadonlySet<string>>(new Set()),
    /** The topic that the tree last brought into view. It starts closed, as if that were the first. */
    revealed: signal<number | undefined>(0),
  };
}

export type Focus = ReturnType<typeof createFocus>;

/** Makes the Documents view list this topic's first cards. */
export function chooseTopic(focus: Focus, topic: number): void {
  batch(() => {
    focus.topic.value = topic;
    focus.document.value = undefined;
    focus.query.value = '';
    focus.cards.value = CARDS;
  });
}

export function openDocument(focus: Focus, { document, page = 0 }: DocumentCard): void {
  batch(() => {
    if (focus.tab.value !== 'documents' && focus.tab.value !== 'sentences') {
      chooseTopic(focus, focus.topic.value);
      focus.tab.value = 'documents';
    }
    focus.document.value = document;
    focus.page.value = page;
  });
}

export function comparisonOf({ column, cluster, comparison }: Focus): Comparison {
  return { by: column.value, cluster: cluster.value, ...comparison.value };
}

export function focusOn(focus: Focus, { by, cluster, ...others }: Comparison = {}): void {
  focus.column.value = by;
  focus.cluster.value = cluster;
  focus.comparison.value = others;
}

/** The state that all the views of one fit share. */
export interface Board {
  readonly overview: Overview;
  readonly explorer: Explorer;
  /** K; '' for a topic without a name. */
  readonly names: Signal<readonly string[]>;
  readonly stability: Signal<Stability | undefined>;
  readonly focus: Focus;
  readonly editors?: Editors;
  /** In a report, a note on which documents and text were left out. */
  readonly excerpted?: string;
  /** In a report, the periods by which it holds a column's wording. */
  readonly wordingPeriods?: readonly { readonly column: string; readonly period: Period }[];
}

export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  return useContext(BoardContext)!;
}

/** A topic's name or, without one, its first words. */
export function topicName({ overview, names }: Board, topic: number): string {
  return names.value[topic] || overview.topics[topic].words.slice(0, 3).join(', ');
}
