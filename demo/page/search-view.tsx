import { effect, signal } from '@preact/signals';
import type { SearchPoint, SearchProgress } from '../../src/analysis/index.ts';
import { counted } from '../../src/core/units.ts';
import { MAX_TOPICS } from '../../src/models/options.ts';
import { heldOutMethod, METHODS } from '../../src/models/registry.ts';
import { hasWords, toSeedLists } from '../../src/models/seed-lists.ts';
import { changesSinceSearch } from '../../src/project/changes.ts';
import type { ProjectSearch, UnfinishedSearch } from '../../src/project/data.ts';
import { methodSetting } from '../../src/project/method-setting.ts';
import { SEARCH_MEASURES, searchFigure } from '../../src/views/figures/search.ts';
import { FigureView } from '../../src/views/parts/figure-view.tsx';
import { fieldName } from '../worker/wording.ts';
import { compareTopicCounts, findTopics } from './actions.ts';
import { change, fit, project, search, settings, task, unfinishedSearch } from './state.ts';
import { cancel } from './tasks.ts';
import { readTopicCounts } from './topic-counts.ts';

const typedGrid = signal<string>();

effect(() => {
  if (task.value?.kind === 'open') typedGrid.value = undefined;
});

function Curves({ curve, recommended }: { curve: readonly SearchPoint[]; recommended?: number }) {
  return (
    <div class="curves">
      {SEARCH_MEASURES.map((measure) => (
        <div key={measure.key}>
          <h3>{measure.name}</h3>
          <p class="hint">{measure.meaning}</p>
          <FigureView figure={searchFigure(measure, curve, recommended)} />
        </div>
      ))}
    </div>
  );
}

function use(topics: number): void {
  change('fit', { topics });
  void findTopics();
}

function Rows({ curve }: { curve: readonly SearchPoint[] }) {
  return (
    <div class="scrolls" role="region" aria-label="The numbers compared" tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th>Topics</th>
            <th>Perplexity</th>
            <th>Coherence</th>
            <th>Stability</th>
            <th>Reliable topics</th>
          </tr>
        </thead>
        <tbody>
          {curve.map((point) => (
            <tr key={point.topics}>
              <th scope="row">{point.topics}</th>
              <td>{point.perplexity.toFixed(0)}</td>
              <td>{point.coherence.toFixed(3)}</td>
              <td>{point.stability.toFixed(2)}</td>
              <td>{point.reliableTopics.toFixed(0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Says which options have changed since a comparison, if any have. */
function describeChanges({ settings: then, reading }: UnfinishedSearch): string | undefined {
  const changed = then ? changesSinceSearch(settings.value, then) : [];
  const fields = changed.map(({ name }) => `“${fieldName(name) ?? name}”`);
  if (reading !== undefined && reading !== project.value!.readingKey) fields.push('how the texts are read');
  if (fields.length === 0) return undefined;
  return `Since then you have changed ${new Intl.ListFormat('en').format(fields)}.`;
}

function Finished({ found }: { found: ProjectSearch }) {
  const { recommended, reason, curve } = found;
  const changes = describeChanges(found);
  return (
    <>
      {changes ? (
        <div class="notice stack" role="status">
          <h3>This comparison is out of date</h3>
          <p>{changes} Compare again for a recommendation.</p>
        </div>
      ) : (
        <div class="notice stack advice" role="status">
          <h3>Recommended: {counted(recommended, 'topic')}</h3>
          <p>
            {reason}{' '}
            {!found.settings && 'If you have changed any options since this comparison, compare again.'}
          </p>
          {recommended !== fit.value!.names.length && (
            <div>
              <button onClick={() => use(recommended)}>Use {counted(recommended, 'topic')}</button>
            </div>
          )}
        </div>
      )}
      <Curves curve={curve} recommended={changes ? undefined : recommended} />
      <Rows curve={curve} />
    </>
  );
}

function Stopped({ comparison }: { comparison: UnfinishedSearch }) {
  return (
    <>
      <p class="notice" role="status">
        The comparison was stopped, so it recommends no number. These rows were finished.{' '}
        {describeChanges(comparison)}
      </p>
      <Rows curve={comparison.curve} />
      {search.value && <h3>The comparison before it</h3>}
    </>
  );
}

/** The numbers of topics that a typed list gives under the present settings, and a line that says so. */
function planGrid(typed: string): { grid: number[]; note: string } {
  const counts = readTopicCounts(typed);
  if (typeof counts === 'string') return { grid: [], note: counts };
  const seeded = toSeedLists(settings.value.fit.seedWords).filter(hasWords).length;
  const grid = counts.filter((count) => count >= seeded);
  const notes = [
    grid.length > 0 && `This compares ${new Intl.ListFormat('en').format(grid.map(String))} topics.`,
    grid.length < counts.length &&
      `You have seed words for ${seeded} topics, so smaller numbers are left out.`,
  ];
  return { grid, note: notes.filter(Boolean).join(' ') };
}

function GridForm() {
  const K = fit.value!.names.length;
  const around = [0.25, 0.5, 1, 2, 3].map((factor) =>
    Math.min(Math.max(Math.round(K * factor), 2), MAX_TOPICS),
  );
  const typed = typedGrid.value ?? [...new Set(around)].join(', ');
  const { grid, note } = planGrid(typed);
  function start(event: Event): void {
    event.preventDefault();
    void compareTopicCounts(grid);
  }
  return (
    <div class="stack">
      <form class="find" onSubmit={start}>
        <label class="field">
          <span>Numbers to compare</span>
          <input
            value={typed}
            aria-describedby="grid-note"
            onInput={(event) => (typedGrid.value = event.currentTarget.value)}
          />
        </label>
        <button class="primary" disabled={task.value?.kind === 'search' || grid.length === 0}>
          Compare
        </button>
      </form>
      <p id="grid-note" class={grid.length > 0 ? 'hint' : 'unmatched'}>
        {note}
      </p>
    </div>
  );
}

function Running({ progress }: { progress?: SearchProgress }) {
  const { run = 1, runs, topics, curve = [] } = progress ?? {};
  return (
    <>
      <div class="row">
        {runs ? (
          <progress key="fits" aria-label="Comparing" value={run - 1} max={runs} />
        ) : (
          <progress aria-label="Comparing" />
        )}
        <span class="hint">
          {topics
            ? `Fit ${run} of ${runs}, with ${counted(topics, 'topic')}`
            : 'Preparing the texts and the model…'}
        </span>
        <button onClick={cancel}>Cancel</button>
      </div>
      {curve.length > 0 && (
        <>
          <Curves curve={curve} />
          <Rows curve={curve} />
        </>
      )}
    </>
  );
}

export function SearchView() {
  const method = methodSetting(settings.value.fit);
  const standIn = method === 'auto' ? undefined : heldOutMethod(method);
  const stopped = unfinishedSearch.value;
  return (
    <>
      <h2>How many topics?</h2>
      <p>
        Each number is fitted three times
        {standIn && standIn !== method && ` by ${METHODS[standIn].kind.toUpperCase()}`}, and judged by how
        well it predicts words that it has not seen and by whether its topics come back. Coherence is shown,
        but has no part in the recommendation. Only you can tell whether the topics make sense.
      </p>
      <GridForm />
      {task.value?.kind === 'search' ? (
        <Running progress={task.value.progress} />
      ) : (
        <>
          {stopped && <Stopped comparison={stopped} />}
          {search.value && <Finished found={search.value} />}
        </>
      )}
    </>
  );
}
