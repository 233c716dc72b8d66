import { batch, effect, type Signal, signal } from '@preact/signals';
import type { SearchProgress, SeriesProgress } from '../../src/analysis/index.ts';
import { type Board, comparisonOf, createFocus, focusOn } from '../../src/views/board.ts';
import type { Explorer } from '../../src/views/data.ts';
import type { ProjectSearch, Settings, UnfinishedSearch } from '../../src/project/data.ts';
import type { Forming } from '../worker/fitting.ts';
import type { InputView, ProjectView } from '../worker/project-view.ts';
import { copy, keptIn, save } from './saving.ts';
import { session } from './worker.ts';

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
export const project = signal<Pick<ProjectView, 'name'> & InputView>();
export const settings = signal(NO_SETTINGS);
export const fit = signal<FitState>();
export const search = signal<ProjectSearch>();
export const unfinishedSearch = signal<UnfinishedSearch>();
export const task = signal<Task>();
export const focus = createFocus();

const explorer = session.explorer as unknown as Explorer;
let fits = 0;
/** The comparison that the project has, as JSON. */
let keptComparison = '{}';

export function show(view: ProjectView | undefined, ran?: string): void {
  batch(() => {
    project.value = view && { name: view.name, ...view.input };
    settings.value = view?.settings ?? NO_SETTINGS;
    search.value = view?.search;
    unfinishedSearch.value = view?.unfinishedSearch;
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

function sendEdits(): void {
  if (!project.value) return;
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
  if (isLook || json === keptComparison || !project.peek()) return;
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

export function renameProject(name: string): void {
  project.value = { ...project.value!, name };
  void session.rename(name);
  void save();
}

// A copy in the browser has a name of its own, unless the person has typed another meanwhile.
effect(() => {
  const [made, open] = [copy.value, project.peek()];
  if (made && open?.name === made.of && !keptIn.peek()) project.value = { ...open, name: made.as };
});
