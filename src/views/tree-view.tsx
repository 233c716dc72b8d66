import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { outline, type TopicBranch } from '../analysis/branches.ts';
import { counted } from '../core/units.ts';
import { topicName, useBoard } from './board.ts';
import { branchLabel } from './branch-colours.ts';
import { useBranches } from './branches.ts';
import { percent } from './display.ts';
import { TopicChip, TopicHeading } from './parts/content.tsx';
import { WordBars } from './topic-view.tsx';

/** A branch's largest topics are listed beside the tree, up to this many. */
const LISTED_TOPICS = 12;

/** Two branches with the same first topic lie one within the other, so this tells all apart. */
const keyOf = ({ topics }: TopicBranch) => `${topics[0]}/${topics.length}`;
const isTopic = ({ topics }: TopicBranch) => topics.length === 1;

interface Row {
  readonly branch: TopicBranch;
  readonly parent?: TopicBranch;
  readonly level: number;
  readonly place: number;
  readonly siblings: number;
}

function visibleRows(branches: readonly TopicBranch[], open: ReadonlySet<string>, above?: Row): Row[] {
  return branches.flatMap((branch, i) => {
    const level = (above?.level ?? 0) + 1;
    const row = { branch, parent: above?.branch, level, place: i + 1, siblings: branches.length };
    return open.has(keyOf(branch)) ? [row, ...visibleRows(branch.branches, open, row)] : [row];
  });
}

function RowText({ branch }: { branch: TopicBranch }) {
  const board = useBoard();
  const { topics, words, size } = branch;
  const name = isTopic(branch) && board.names.value[topics[0]];
  const head = isTopic(branch) ? topicName(board, topics[0]) : branchLabel(branch);
  const rest = words.slice(name ? 0 : isTopic(branch) ? 3 : 4);
  return (
    <>
      {isTopic(branch) ? <span class="number">{topics[0]}</span> : <span class="twist" aria-hidden="true" />}{' '}
      <span class="topic-text clipped" dir="auto" lang={board.overview.language}>
        <b>{head}</b>
        {name ? `: ${rest.join(', ')}` : ['', ...rest].join(', ')}
      </span>{' '}
      <span class="tree-side">{!isTopic(branch) && counted(topics.length, 'topic')}</span>{' '}
      <span class="tree-side">{percent(size)}</span>
    </>
  );
}

interface TreeProps {
  readonly rows: readonly Row[];
  readonly current: number;
  readonly choose: (branch: TopicBranch) => void;
}

/** The tree pattern of WAI-ARIA: one tab stop, in which the selection follows the arrow keys. */
function Tree({ rows, current, choose }: TreeProps) {
  const { openBranches } = useBoard().focus;
  const { colours } = useBranches();
  const isOpen = (branch: TopicBranch) => openBranches.value.has(keyOf(branch));

  function toggle(branch: TopicBranch): void {
    const open = new Set(openBranches.value);
    if (!open.delete(keyOf(branch)) && !isTopic(branch)) open.add(keyOf(branch));
    openBranches.value = open;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { branch, parent } = rows[current];
    const go = (place: number) => {
      if (!rows[place]) return;
      choose(rows[place].branch);
      ((event.currentTarget as HTMLElement).children[place] as HTMLElement).focus();
    };
    const actions: Record<string, (() => unknown) | undefined> = {
      ArrowDown: () => go(current + 1),
      ArrowUp: () => go(current - 1),
      Home: () => go(0),
      End: () => go(rows.length - 1),
      ArrowRight: () => (isOpen(branch) ? go(current + 1) : toggle(branch)),
      ArrowLeft: () => (isOpen(branch) ? toggle(branch) : go(rows.findIndex((row) => row.branch === parent))),
      Enter: () => toggle(branch),
      ' ': () => toggle(branch),
    };
    if (!actions[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]!();
  }

  return (
    <div class="tree frame" role="tree" aria-label="Topics by branch" onKeyDown={onKeyDown}>
      {rows.map(({ branch, level, place, siblings }, i) => (
        <div
          key={keyOf(branch)}
          role="treeitem"
          aria-level={level}
          aria-posinset={place}
          aria-setsize={siblings}
          aria-expanded={isTopic(branch) ? undefined : isOpen(branch)}
          aria-selected={i === current}
          tabIndex={i === current ? 0 : -1}
          style={{ '--level': level, '--branch': colours[branch.topics[0]] }}
          onClick={() => (choose(branch), toggle(branch))}
        >
          <RowText branch={branch} />
        </div>
      ))}
    </div>
  );
}

function BranchPanel({ branch }: { branch: TopicBranch }) {
  const { overview, editors } = useBoard();
  const { topics, words, size } = branch;
  const shares = topics.map((k) => [k, overview.topics[k].size] as const).toSorted((a, b) => b[1] - a[1]);
  return (
    <>
      <h2 dir="auto" lang={overview.language}>
        {words.join(', ')}
      </h2>
      <p class="hint">
        A branch of {counted(topics.length, 'topic')}, with {percent(size)} of all words.
        {topics.length > LISTED_TOPICS && ' The largest:'}
      </p>
      <div class="row">
        {shares.slice(0, LISTED_TOPICS).map((share) => (
          <TopicChip key={share[0]} share={share} />
        ))}
      </div>
      {editors && <editors.BranchActions topics={topics} />}
    </>
  );
}

function TopicPanel({ topic }: { topic: number }) {
  const { editors } = useBoard();
  const word = useSignal<string>();
  return (
    <>
      <TopicHeading />
      {editors && <editors.MergeOrSplit topic={topic} />}
      <WordBars chosen={word} />
    </>
  );
}

function Controls() {
  const { overview, focus, editors } = useBoard();
  const { branches } = useBranches();
  const K = overview.topics.length;
  const forks = () => outline(branches).filter(({ branch }) => !isTopic(branch));
  const setOpen = (keys: string[]) => (focus.openBranches.value = new Set(keys));
  return (
    <div class="row">
      <label>
        Branches{' '}
        <input
          class="branch-count"
          type="number"
          min={1}
          max={K}
          required
          defaultValue={branches.length}
          onInput={({ currentTarget }) =>
            currentTarget.validity.valid && (focus.branches.value = currentTarget.valueAsNumber)
          }
        />
      </label>
      <button onClick={() => setOpen(forks().map(({ branch }) => keyOf(branch)))}>Open all</button>
      <button onClick={() => setOpen([])}>Close all</button>
      {editors && branches.length < K && <editors.CutActions topics={branches.length} />}
    </div>
  );
}

export function TreeView() {
  const { focus } = useBoard();
  const { branches } = useBranches();
  const topic = focus.topic.value;
  /** The key of a branch that is chosen in place of the topic. */
  const chosen = useSignal<string>();
  const rows = visibleRows(branches, focus.openBranches.value);
  const picked = rows.findIndex(({ branch }) => keyOf(branch) === chosen.value);
  const current = picked >= 0 ? picked : rows.findLastIndex(({ branch }) => branch.topics.includes(topic));
  const { branch } = rows[current];

  // A topic that is chosen elsewhere, as in the list, is brought into view.
  // A later effect could open a branch that the next key has closed already.
  useLayoutEffect(() => {
    if (focus.revealed.value === topic) return;
    focus.revealed.value = topic;
    const above = outline(branches).filter(
      ({ branch: other }) => !isTopic(other) && other.topics.includes(topic),
    );
    focus.openBranches.value = new Set([
      ...focus.openBranches.value,
      ...above.map((entry) => keyOf(entry.branch)),
    ]);
    chosen.value = undefined;
  }, [topic]);

  function choose(next: TopicBranch): void {
    chosen.value = isTopic(next) ? undefined : keyOf(next);
    if (isTopic(next)) focus.topic.value = next.topics[0];
  }

  return (
    <>
      <Controls />
      <div class="split wide-first">
        <section class="stack">
          <Tree rows={rows} current={current} choose={choose} />
          <p class="hint">
            Topics that keep the same company in the texts lie in one branch, which is labelled by the words
            that set it apart. Click a branch to open it, or use the arrow keys.
          </p>
        </section>
        <section class="stack tree-panel">
          {isTopic(branch) ? <TopicPanel topic={branch.topics[0]} /> : <BranchPanel branch={branch} />}
        </section>
      </div>
    </>
  );
}
