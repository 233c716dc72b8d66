import { proxy } from 'comlink';
import type { Forming } from '../worker/fitting.ts';
import { hasPasted, openPasted, openSample, refused, whenOpen } from './opening.ts';
import { messageOf } from '../../src/core/errors.ts';
import { counted } from '../../src/core/units.ts';
import type { UnfinishedSearch } from '../../src/project/data.ts';
import { firstTab } from '../../src/views/board.ts';
import { ask } from './asking.ts';
import { save, saveResult } from './saving.ts';
import { fit, type FitState, focus, project, search, settings, show, unfinishedSearch } from './state.ts';
import { type Handle, run } from './tasks.ts';
import { session } from './worker.ts';

/** After a fit that took less than this, its stability is checked without being asked for. */
const QUICK_FIT_MS = 8000;

export function checkStability(): void {
  const { board, unchecked } = fit.value!;
  unchecked.value = undefined;
  const check = async ({ update }: Handle) => {
    board.stability.value = await session.stability(
      proxy((progress) => update({ kind: 'stability', progress })),
    );
    saveResult();
  };
  void run({ kind: 'stability' }, check, (error) => void (unchecked.value = messageOf(error)));
}

export function describeDevice({ backend, device }: Forming): string {
  return backend === 'webgpu' ? `WebGPU on ${device}` : device;
}

/** Topics appear only once a reload would find them. The save comes first, since it may give the project another name. */
async function savedView() {
  await save();
  return session.view();
}

/** What became of the names in a fresh fit. */
function describeNames(before: FitState | undefined, names: readonly string[]): string {
  if (!before) return '';
  const given = before.board.names.value.filter(Boolean);
  // Several topics may have one name.
  const unclaimed = [...names];
  const left = given.filter((name) => {
    const place = unclaimed.indexOf(name);
    if (place >= 0) unclaimed[place] = '';
    return place < 0;
  });
  const kept = given.length - left.length;
  const which =
    left.length > 3
      ? counted(left.length, 'name')
      : new Intl.ListFormat('en').format(left.map((name) => `“${name}”`));
  return [
    kept > 0 && ` ${counted(kept, 'name')} carried over.`,
    left.length > 0 &&
      ` No topic is clearly the same for ${which}, which you still have in fit ${before.number}, under “Fits”.`,
  ]
    .filter(Boolean)
    .join('');
}

/** Fits afresh or, with `refit`, from the present model. With no project, it fits the pasted text or else the sample. */
export async function findTopics(refit = false): Promise<void> {
  if (!(await whenOpen())) return;
  if (refused.value) return;
  if (!project.value && !(await (hasPasted.value ? openPasted() : openSample()))) return;
  const started = performance.now();
  const done = await run({ kind: 'fit', text: 'Preparing the texts…' }, async ({ update }) => {
    let device = '';
    const onForming = (forming: Forming) => {
      device = describeDevice(forming);
      update({ kind: 'fit', text: 'Finding topics…', forming });
    };
    void session.edit(settings.value, fit.value?.board.names.value);
    await session.fit(refit, proxy(onForming));
    const ran = `Found in ${((performance.now() - started) / 1000).toFixed(1)} s by ${device}.`;
    const view = await savedView();
    if (!refit) [focus.tab.value, focus.topic.value] = [firstTab(view.fit!.names.length), 0];
    show(view, refit ? ran : ran + describeNames(fit.value, view.fit!.names));
  });
  if (done && performance.now() - started < QUICK_FIT_MS) checkStability();
}

/** Merges or splits, and then shows `topic` under a line that says what was done. */
async function regroup(
  text: string,
  work: (handle: Handle) => Promise<void>,
  topic: number,
  done: string,
): Promise<void> {
  await run({ kind: 'fit', text }, async (handle) => {
    await work(handle);
    const view = await savedView();
    focus.topic.value = topic;
    show(view, done);
    focus.revealed.value = undefined;
  });
}

export function joinTopics(topics: readonly number[]): Promise<void> {
  const [first, second] = topics.toSorted((a, b) => a - b);
  const which = topics.length === 2 ? `topics ${first} and ${second}` : counted(topics.length, 'topic');
  const hasMoved = second + topics.length - 1 < fit.value!.names.length;
  const done = `Merged ${which} into topic ${first}.${hasMoved ? ` Topics after ${second} have lower numbers now.` : ''}`;
  return regroup('Merging topics…', () => session.merge({ groups: [topics] }), first, done);
}

export function cutTree(topics: number): Promise<void> {
  const done = `Merged ${counted(fit.value!.names.length, 'topic')} into ${topics}.`;
  return regroup('Merging topics…', () => session.merge({ topics }), 0, done);
}

export function splitTopic(topic: number): Promise<void> {
  const text = `Splitting topic ${topic}…`;
  const work = ({ update }: Handle) =>
    session.split(
      topic,
      proxy((forming) => update({ kind: 'fit', text, forming })),
    );
  return regroup(
    text,
    work,
    topic,
    `Split topic ${topic} into topics ${topic} and ${fit.value!.names.length}.`,
  );
}

export async function undoFit(): Promise<void> {
  await run({ kind: 'fit', text: 'Going back…' }, async () => {
    await session.undo();
    const view = await savedView();
    show(view);
  });
}

export async function returnToFit(number: number): Promise<void> {
  await run({ kind: 'fit', text: `Opening fit ${number}…` }, async () => {
    await session.returnToFit(number);
    const view = await savedView();
    focus.topic.value = 0;
    show(view);
  });
}

export async function deleteFit(number: number, names: readonly string[]): Promise<void> {
  const named = names.filter(Boolean).length;
  const text = `Its ${counted(names.length, 'topic')}${named > 0 ? ` and ${counted(named, 'name')}` : ''} will be removed from this project. This cannot be undone.`;
  if (!(await ask({ title: `Delete fit ${number}?`, text, yes: 'Delete it for good', no: 'Keep it' })))
    return;
  const deleted = session.deleteFit(number);
  void save();
  const canUndo = await deleted;
  fit.value &&= { ...fit.value, canUndo };
}

export function compareTopicCounts(grid: number[]): Promise<boolean> {
  return run({ kind: 'search' }, async ({ live, update }) => {
    function keepRows(rows: UnfinishedSearch): void {
      if (!live()) return;
      unfinishedSearch.value = rows;
      saveResult();
    }
    search.value = await session.search(
      grid,
      proxy((progress) => update({ kind: 'search', progress })),
      proxy(keepRows),
    );
    unfinishedSearch.value = undefined;
    void save();
  });
}

export async function checkDevice(): Promise<string | undefined> {
  let report: string | undefined;
  await run({ kind: 'device', text: 'Checking…' }, async () => void (report = await session.checkDevice()));
  return report;
}
