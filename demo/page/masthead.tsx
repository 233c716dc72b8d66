import { useRef, useState } from 'preact/hooks';
import { Copyable } from '../../src/views/parts/widgets.tsx';
import { EXTENSION } from '../../src/project/data.ts';
import { checkDevice } from './actions.ts';
import { typingIn } from './browser.ts';
import { Download } from './fields.tsx';
import { closeProject } from './opening.ts';
import { keptIn, saving } from './saving.ts';
import { fit, project, renameProject, screen, task } from './state.ts';
import { cancel } from './tasks.ts';
import { session } from './worker.ts';

const THEME = 'webtopics-theme';
const SAVING = {
  saving: 'Saving…',
  saved: 'Saved in this browser',
  failed: 'Not saved',
  deleted: 'Not saved',
  behind: 'Changed in another tab',
};

function describeSaving(): string | undefined {
  const [state, file] = [saving.value, keptIn.value];
  if (typingIn.value && (state === 'saved' || state === 'unchanged')) return 'Editing…';
  if (state === 'unchanged') return `Changes are saved in ${file}`;
  return file && state === 'saved' ? `Saved in ${file}` : state && SAVING[state];
}

function Status({ name, isBusy }: { name: string; isBusy: boolean }) {
  const [draft, setDraft] = useState<string>();
  // An emptied field stands for the name that it had.
  const before = useRef(name);
  function onInput({ value }: HTMLInputElement): void {
    setDraft(value);
    renameProject(value.trim() || before.current);
  }
  const isAmiss = saving.value === 'failed' || saving.value === 'deleted';
  return (
    <div class="status">
      <input
        aria-label="Project name"
        title="Click to rename the project"
        dir="auto"
        maxLength={120}
        disabled={isBusy}
        value={draft ?? name}
        onInput={(event) => onInput(event.currentTarget)}
        onFocus={() => (before.current = name)}
        onBlur={() => setDraft(undefined)}
      />
      <p class={isAmiss ? 'unreliable' : 'hint clipped'} title={keptIn.value}>
        {describeSaving()}
      </p>
    </div>
  );
}

export function SaveProject(props: { class?: string }) {
  return (
    <Download {...props} name={project.value!.name + EXTENSION} make={() => session.projectFile()}>
      Save project
    </Download>
  );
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
      {project.value && <Status name={project.value.name} isBusy={kind === 'fit'} />}
      <div class="row tools">
        {project.value && (
          <>
            <button class="quiet" onClick={() => void closeProject()}>
              New or open
            </button>
            <SaveProject class="quiet" />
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
