import { batch, effect, type Signal, signal } from '@preact/signals';
import type { SearchProgress, SeriesProgress } from '../../src/analysis/index.ts';
import { type Board, comparisonOf, createFocus, focusOn } from '../../src/views/board.ts';
import type { Explorer } from '../../src/views/data.ts';
import type { ProjectSearch, Settings } from '../../src/project/data.ts';
import type { Shelved } from '../worker/shelf.ts';
import type { Forming } from '../worker/fitting.ts';
import type { ProjectView } from '../worker/session.ts';
import { session, showFault } from './worker.ts';

/** The worker's one long task. `text` says how far it is. */
export type Task =
  | { readonly kind: 'open' | 'device'; readonly text: string }
  | { readonly kind: 'fit'; readonly text: string; readonly forming?: Forming }
  | { readonly kind: 'stability'; readonly progress?: SeriesProgress }
  | { readonly kind: 'search'; readonly progress?: SearchProgress };

export type FitState = NonNullable<ProjectView['fit']> & {
  readonly key: number;
  readonly board: Board;
  /** Where and how fast it ran, or what was merged or split, if that was on this visit. */
  readonly ran?: string;
  /** Why its stability could not be checked. */
  readonly unchecked: Signal<string | undefined>;
};

const NO_SETTINGS: Settings = { text: {}, fit: { method: 'auto' } };

export const screen = signal<'starting' | 'texts' | 'topics'>('texts');
export const project = signal<Pick<ProjectView, 'name' | 'source'>>();
export const settings = signal(NO_SETTINGS);
export const fit = signal<FitState>();
export const search = signal<ProjectSearch>();
export const task = signal<Task>();
export const shelved = signal<readonly Shelved[]>([]);
export const saving = signal<'saving' | 'saved' | 'failed'>();
/** The file in which `webtopics open` keeps the open project's changes. Without one the browser keeps them. */
export const keptIn = signal<string>();
export const focus = createFocus();

const explorer = session.explorer as unknown as Explorer;
let fits = 0;
/** The comparison that the project has, as JSON. */
let keptComparison = '{}';

export function show(view: ProjectView | undefined, ran?: string): void {
  batch(() => {
    project.value = view && { name: view.name, source: view.source };
    settings.value = view?.settings ?? NO_SETTINGS;
    search.value = view?.search;
    const made = view?.fit;
    if (focus.topic.value >= (made?.names.length ?? 0)) focus.topic.value = 0;
    focus.document.value = undefined;
    focus.branches.value = undefined;
    focus.openBranches.value = new Set();
    focus.revealed.value = 0;
    focusOn(focus, view?.comparison ?? { by: focus.column.value });
    keptComparison = JSON.stringify(comparisonOf(focus));
    fit.value = made && {
      ...made,
      ran,
      key: fits++,
      unchecked: signal(),
      board: {
        overview: made.overview,
        explorer,
        focus,
        names: signal(made.names),
        stability: signal(made.stability),
      },
    };
    screen.value = made ? 'topics' : 'texts';
  });
}

let saves = 0;

/** Stores the project in the browser or in its file. It never rejects: the work goes on without a store, and the page says so. */
export async function save(): Promise<void> {
  const own = ++saves;
  const isServed = keptIn.value !== undefined;
  saving.value = 'saving';
  try {
    const place = await session.save();
    if (own !== saves) return;
    keptIn.value &&= place;
    saving.value = 'saved';
  } catch (error) {
    if (own === saves) saving.value = 'failed';
    if (isServed) showFault(error);
  }
}

function sendEdits(): void {
  // While a project opens, the worker may already hold the next one.
  if (!project.value || task.value?.kind === 'open') return;
  void session.edit(settings.value, fit.value?.board.names.value);
  void save();
}

// The Trends view's choices are work to keep, once they are more than a look at a column.
effect(() => {
  const comparison = comparisonOf(focus);
  const json = JSON.stringify(comparison);
  const isLook = [json, keptComparison].every((each) =>
    Object.keys(JSON.parse(each)).every((key) => key === 'by'),
  );
  if (isLook || json === keptComparison || task.peek()?.kind === 'open') return;
  keptComparison = json;
  void session.compare(comparison);
  void save();
});

export function replaceSettings(next: Settings): void {
  settings.value = next;
  sendEdits();
}

export function change<Part extends keyof Settings>(part: Part, changes: Partial<Settings[Part]>): void {
  replaceSettings({ ...settings.value, [part]: { ...settings.value[part], ...changes } });
}

export function rename(topic: number, name: string): void {
  const { names } = fit.value!.board;
  names.value = names.value.with(topic, name.trim());
  sendEdits();
}
