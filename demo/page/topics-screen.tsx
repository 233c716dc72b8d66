import { signal } from '@preact/signals';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Loaded } from '../../src/views/parts/widgets.tsx';
import { Marked } from '../../src/views/parts/content.tsx';
import { Results, type Tab } from '../../src/views/results.tsx';
import { checkStability, undoFit } from './actions.ts';
import { Download } from './fields.tsx';
import { FitsView } from './fits-view.tsx';
import { FindTopics } from './options.tsx';
import { PendingChanges } from './pending.tsx';
import { editors } from './refine.tsx';
import { ReportChoices } from './report-choices.tsx';
import { SearchView } from './search-view.tsx';
import { fit, type FitState, project, task } from './state.ts';
import { cancel } from './tasks.ts';
import { UnmatchedInFit } from './unmatched.tsx';
import { session } from './worker.ts';

const MAX_TYPED = 10_000;
const typed = signal('');

function TryView() {
  const text = typed.value.trim();
  return (
    <>
      <h2>
        Try a text <span class="hint">It is read as your texts were, and does not change the model</span>
      </h2>
      <textarea
        rows={5}
        dir="auto"
        aria-label="A text to try"
        placeholder="Type or paste a text to see its topics"
        value={typed.value}
        onInput={(event) => (typed.value = event.currentTarget.value)}
      />
      {text.length > MAX_TYPED && (
        <p class="hint">Only the first {MAX_TYPED.toLocaleString('en')} characters are read.</p>
      )}
      {text && (
        <Loaded load={() => session.infer(text.slice(0, MAX_TYPED))} keys={[text]}>
          {(marked) => <Marked marked={marked} />}
        </Loaded>
      )}
    </>
  );
}

function ExportView() {
  const { exports } = fit.value!;
  const list = (standard: boolean) => (
    <ul class="exports">
      {exports
        .filter(({ group }) => (group === 'standard') === standard)
        .map(({ name, description }) => (
          <li key={name}>
            <Download name={name} make={() => session.export(name)}>
              {name}
            </Download>{' '}
            <span>{description}</span>
          </li>
        ))}
    </ul>
  );
  return (
    <>
      <div class="row apart">
        <h2>Take your results away</h2>
        <Download class="primary" name={`${project.value!.name} topics.zip`} make={() => session.export()}>
          Download all as a zip
        </Download>
      </div>
      {list(true)}
      <ReportChoices />
      <h3>For other tools</h3>
      {list(false)}
    </>
  );
}

const TABS: Tab[] = [
  ['try', 'Try a text', TryView],
  ['search', 'How many?', SearchView],
  ['fits', 'Fits', FitsView],
  ['export', 'Export', ExportView],
];

function Reliability({ state }: { state: FitState }) {
  const [stability, running] = [state.board.stability.value, task.value];
  if (stability) return <p class="hint">{stability.summary}</p>;
  if (state.unchecked.value) return <p class="hint">Reliability is unchecked. {state.unchecked.value}</p>;
  if (running?.kind !== 'stability')
    return (
      <div>
        <button class="link" disabled={running !== undefined} onClick={checkStability}>
          Check which topics are reliable
        </button>
      </div>
    );
  const { progress } = running;
  return (
    <p class="hint">
      Checking which topics are reliable{progress && `, fit ${progress.run} of ${progress.runs}`}…{' '}
      <button class="link" onClick={cancel}>
        Stop
      </button>
    </p>
  );
}

export function TopicsScreen({ state }: { state: FitState }) {
  const board = useMemo(() => ({ ...state.board, editors }), [state.board]);
  useLayoutEffect(() => {
    // The button that started the fit is gone, and the keyboard would start again from the top of the page.
    if (document.activeElement === document.body && state.ran)
      document.querySelector<HTMLElement>('.topic[aria-current=true]')?.focus({ preventScroll: true });
  }, [state.board]);
  return (
    <>
      <Results board={board} extra={TABS}>
        <div class="side-head stack">
          <FindTopics />
          {(state.ran || state.canUndo) && (
            <p class="hint">
              {state.ran}{' '}
              {state.canUndo && (
                <button class="link" onClick={() => void undoFit()}>
                  {state.ran ? 'Undo' : 'Return to the other fit'}
                </button>
              )}
            </p>
          )}
          {state.ran &&
            state.overview.notes.map((note) => (
              <p key={note} class="hint">
                {note}
              </p>
            ))}
          <UnmatchedInFit applied={state.settings} />
          <Reliability state={state} />
        </div>
      </Results>
      <PendingChanges applied={state.settings} />
    </>
  );
}
