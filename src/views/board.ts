import { type Signal, signal } from '@preact/signals';
import { type ComponentType, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Stability } from '../analysis/index.ts';
import type { Explorer, Overview } from './data.ts';

/** What the workbench adds to the views. A report has none. */
export interface Editors {
  readonly TopicName: ComponentType<{ topic: number }>;
  readonly WordActions: ComponentType<{ topic: number; word: string }>;
  readonly TopicActions: ComponentType<{ topic: number }>;
}

/** The current selection: tab, topic, document and so on. It is kept across refits. */
export function createFocus() {
  return {
    tab: signal('topic'),
    topic: signal(0),
    relevance: signal(1),
    /** The document that is open, if any. */
    document: signal<number>(),
    column: signal<string>(),
  };
}

/** The state that all the views of one fit share. */
export interface Board {
  readonly overview: Overview;
  readonly explorer: Explorer;
  /** K; '' for a topic without a name. */
  readonly names: Signal<readonly string[]>;
  readonly stability: Signal<Stability | undefined>;
  readonly focus: ReturnType<typeof createFocus>;
  readonly editors?: Editors;
  /** In a report, a note on which documents and text were left out. */
  readonly excerpted?: string;
}

export const BoardContext = createContext<Board | undefined>(undefined);

export function useBoard(): Board {
  return useContext(BoardContext)!;
}

/** A topic's name or, without one, its first words. */
export function topicName({ overview, names }: Board, topic: number): string {
  return names.value[topic] || overview.topics[topic].words.slice(0, 3).join(', ');
}
