import type { ComponentChildren, ComponentType } from 'preact';
import { type Board, BoardContext } from './board.ts';
import { WordsView } from './documents-view.tsx';
import { MapView } from './map-view.tsx';
import { MethodsView } from './methods-view.tsx';
import { rove } from './parts/roving.ts';
import { SentencesView } from './sentences-view.tsx';
import { TopicList } from './topic-list.tsx';
import { TopicView } from './topic-view.tsx';
import { TrendsView } from './trends-view.tsx';

export type Tab = readonly [id: string, label: string, View: ComponentType];

function Tabs({ board: { overview, focus }, extra }: { board: Board; extra: readonly Tab[] }) {
  const tabs: Tab[] = [
    ['topic', 'Topic', TopicView],
    ['map', 'Map', MapView],
    ['documents', 'Documents', WordsView],
    ...(overview.meanAttention ? [['sentences', 'Sentences', SentencesView] as const] : []),
    ['trends', 'Trends', TrendsView],
    ...extra,
    ['methods', 'Methods', MethodsView],
  ];
  const [open, , View] = tabs.find(([id]) => id === focus.tab.value) ?? tabs[0];
  return (
    <div class="views">
      <div class="tabs" role="tablist" aria-label="Views" onKeyDown={rove}>
        {tabs.map(([id, label]) => (
          <button
            key={id}
            id={`tab-${id}`}
            role="tab"
            aria-selected={id === open}
            tabIndex={id === open ? 0 : -1}
            onClick={() => (focus.tab.value = id)}
          >
            {label}
          </button>
        ))}
      </div>
      <div class="view" role="tabpanel" aria-labelledby={`tab-${open}`}>
        <View />
      </div>
    </div>
  );
}

interface Props {
  readonly board: Board;
  readonly extra?: readonly Tab[];
  /** Shown above the topic list. */
  readonly children?: ComponentChildren;
}

/** The topic list, beside the views of the chosen topic. */
export function Results({ board, extra = [], children }: Props) {
  return (
    <BoardContext.Provider value={board}>
      <div class="results">
        <div class="side">
          {children}
          <TopicList />
        </div>
        <Tabs board={board} extra={extra} />
      </div>
    </BoardContext.Provider>
  );
}
