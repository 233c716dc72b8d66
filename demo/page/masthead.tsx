import { useRef, useState } from 'preact/hooks';
import { Copyable } from '../../src/views/parts/widgets.tsx';
import { EXTENSION } from '../../src/project/data.ts';
import { checkDevice } from './actions.ts';
import { Download } from './fields.tsx';
import { closeProject } from './opening.ts';
import { fit, keptIn, project, saving, screen, task } from './state.ts';
import { cancel } from './tasks.ts';
import { session } from './worker.ts';

const THEME = 'webtopics-theme';
const SAVING = {
  saving: 'Saving…',
  saved: 'Saved in this browser',
  failed: 'This browser could not store your work. Save the project to keep it.',
};

function describeSaving(): string | undefined {
  const [state, file] = [saving.value, keptIn.value];
  if (file === undefined || state === 'saving') return state && SAVING[state];
  if (state === 'failed') return 'Your last changes are not saved. Save the project to keep them.';
  return `${state ? 'Saved in' : 'Changes are saved in'} ${file}`;
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Storage is blocked, so the theme lasts for this visit.
  }
}

export function restoreTheme(): void {
  withStorage((storage) => (document.documentElement.dataset.theme = storage.getItem(THEME) ?? ''));
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (dataset.theme || system) === 'dark' ? 'light' : 'dark';
  dataset.theme = next === system ? '' : next;
  withStorage((storage) => storage.setItem(THEME, dataset.theme!));
}

function DeviceCheck({ disabled }: { disabled: boolean }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [report, setReport] = useState<string>();
  async function check(): Promise<void> {
    setReport(undefined);
    dialog.current!.showModal();
    const text = await checkDevice();
    if (text !== undefined) setReport(text);
    else if (task.value?.kind !== 'device') dialog.current!.close();
  }
  return (
    <>
      <button class="quiet" disabled={disabled} onClick={() => void check()}>
        Check this device
      </button>
      <dialog
        ref={dialog}
        aria-labelledby="device-title"
        onClose={() => task.value?.kind === 'device' && cancel()}
      >
        <div class="stack">
          <div class="row apart">
            <h2 id="device-title">This device</h2>
            <button onClick={() => dialog.current!.close()}>Close</button>
          </div>
          <p>
            Each backend is checked against the reference and timed, on made-up data. Paste the result into a
            bug report, or share it to tell us how your GPU does.
          </p>
          {report === undefined ? (
            <progress aria-label="Checking" />
          ) : (
            <Copyable>
              <pre>{report}</pre>
            </Copyable>
          )}
        </div>
      </dialog>
    </>
  );
}

export function Masthead() {
  const kind = task.value?.kind;
  const busy = kind === 'fit' || kind === 'open';
  return (
    <header class="masthead">
      <h1>
        <span class="logo" /> webtopics
      </h1>
      {project.value && (
        <nav class="steps" aria-label="Steps">
          {(['texts', 'topics'] as const).map((step) => (
            <button
              key={step}
              aria-current={(kind === 'fit' ? 'topics' : screen.value) === step && 'step'}
              disabled={busy || (step === 'topics' && !fit.value)}
              onClick={() => (screen.value = step)}
            >
              {step === 'texts' ? 'Texts' : 'Topics'}
            </button>
          ))}
        </nav>
      )}
      {project.value && (
        <p
          class={saving.value === 'failed' ? 'status unreliable' : 'status hint clipped'}
          title={keptIn.value}
        >
          <b>
            <bdi>{project.value.name}</bdi>
          </b>{' '}
          {kind === 'open' ? 'Opening other texts…' : describeSaving()}
        </p>
      )}
      <div class="row tools">
        {project.value && (
          <>
            <button class="quiet" onClick={() => void closeProject()}>
              New or open
            </button>
            <Download class="quiet" name={project.value.name + EXTENSION} make={() => session.projectFile()}>
              Save project
            </Download>
          </>
        )}
        <DeviceCheck disabled={busy || kind === 'search'} />
        <button
          class="quiet theme"
          aria-label="Switch between light and dark"
          title="Light or dark"
          onClick={switchTheme}
        />
      </div>
    </header>
  );
}
