import { counted } from '../../src/core/units.ts';
import { signal } from '@preact/signals';
import type { SearchPoint } from '../../src/analysis/index.ts';
import { MAX_TOPICS } from '../../src/models/options.ts';
import { heldOutMethod, METHODS } from '../../src/models/registry.ts';
import { methodSetting } from '../../src/project/method-setting.ts';
import { SEARCH_MEASURES, searchFigure } from '../../src/views/figures/search.ts';
import { FigureView } from '../../src/views/parts/figure-view.tsx';
import { compareTopicCounts, findTopics } from './actions.ts';
import { Text } from './fields.tsx';
import { change, fit, search, settings, task } from './state.ts';
import { cancel } from './tasks.ts';

const typedGrid = signal<string>();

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

export function SearchView() {
  const K = fit.value!.names.length;
  const around = [
    ...new Set(
      [0.25, 0.5, 1, 2, 3].map((factor) => Math.min(Math.max(Math.round(K * factor), 2), MAX_TOPICS)),
    ),
  ];
  const grid = typedGrid.value ?? around.join(', ');
  const running = task.value?.kind === 'search' ? task.value : undefined;
  const found = running ? undefined : search.value;
  const curve = running?.progress?.curve ?? found?.curve ?? [];
  const { run = 1, runs, topics } = running?.progress ?? {};
  function start(event: Event): void {
    event.preventDefault();
    compareTopicCounts(
      (typedGrid.value ?? grid)
        .split(/[\s,，、;]+/)
        .filter(Boolean)
        .map(Number),
    );
  }
  const method = methodSetting(settings.value.fit);
  const standIn = method === 'auto' ? undefined : heldOutMethod(method);
  return (
    <>
      <h2>How many topics?</h2>
      <p>
        Each number is fitted three times
        {standIn && standIn !== method && ` by ${METHODS[standIn].kind.toUpperCase()}`}, and judged by how
        well it predicts words that it has not seen, how well its topics read, and whether they come back.
      </p>
      <form class="find" onSubmit={start}>
        <Text label="Numbers to compare" value={grid} onChange={(text) => (typedGrid.value = text)} />
        <button class="primary" disabled={running !== undefined}>
          Compare
        </button>
      </form>
      {running && (
        <div class="row">
          <progress aria-label="Comparing" value={run - 1} max={runs} />
          <span class="hint">{topics && `Fit ${run} of ${runs}, with ${counted(topics, 'topic')}`}</span>
          <button onClick={cancel}>Cancel</button>
        </div>
      )}
      <div role="status">
        {found && (
          <div class="notice stack advice">
            <h3>Recommended: {counted(found.recommended, 'topic')}</h3>
            <p>{found.reason}</p>
            {found.recommended !== K && (
              <div>
                <button onClick={() => use(found.recommended)}>
                  Use {counted(found.recommended, 'topic')}
                </button>
              </div>
            )}
          </div>
        )}
      </div>
      {curve.length > 0 && (
        <>
          <Curves curve={curve} recommended={found?.recommended} />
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
        </>
      )}
    </>
  );
}
