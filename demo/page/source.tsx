import { useState } from 'preact/hooks';
import type { SourceView } from '../worker/preview.ts';
import { Check } from './fields.tsx';
import { chooseFolder } from './files.ts';
import { hasPasted, openFiles, openSample, openPasted, pasted, readAgain } from './opening.ts';
import { project, task } from './state.ts';
import { cancel } from './tasks.ts';

export const FILE_INPUT = 'files';

function Paste() {
  return (
    <div class="stack paste">
      <textarea
        rows={8}
        dir="auto"
        aria-label="Your text"
        placeholder="One document on each line, or cells copied from a spreadsheet"
        value={pasted.value}
        onInput={(event) => (pasted.value = event.currentTarget.value)}
      />
      <div>
        <button disabled={!hasPasted.value} onClick={() => void openPasted()}>
          Use this text
        </button>
      </div>
    </div>
  );
}

export function Chooser() {
  const [pasting, setPasting] = useState(pasted.peek() !== '');
  const running = task.value;
  return (
    <div class={project.value ? 'chooser small' : 'chooser'}>
      {!project.value && (
        <>
          <h3>Drop files or a folder here</h3>
          <p class="hint">
            CSV, Excel, text, Markdown, Word, PDF, HTML, JSON, Parquet, a zip of them, or a saved project
          </p>
        </>
      )}
      <div class="row">
        {project.value && <span class="hint">Start from other texts:</span>}
        <button onClick={() => document.getElementById(FILE_INPUT)!.click()}>Choose files</button>
        <button onClick={() => chooseFolder(openFiles)}>Choose a folder</button>
        <button aria-expanded={pasting} onClick={() => setPasting(!pasting)}>
          Paste text
        </button>
        <button onClick={() => void openSample()}>Use the sample</button>
      </div>
      {pasting && <Paste />}
      <div class="row progress" role="status">
        {running?.kind === 'open' && (
          <>
            <progress aria-label="Reading" /> {running.text}{' '}
            <button class="quiet" onClick={cancel}>
              Cancel
            </button>
          </>
        )}
      </div>
    </div>
  );
}

export function SampleCredit() {
  return (
    <p class="hint">
      The sample is the State of the Union addresses from 1790 to 2021, with year, party and president. They
      are works of the United States government in the public domain, as collected by the stdlib project (PDDL
      and CC0).
    </p>
  );
}

export function SourceTable({
  source: { table, columns, textColumns, idColumn, notes },
}: {
  source: SourceView;
}) {
  const [head = [], ...rows] = table;
  const [isJoining, setJoining] = useState(textColumns.length > 1);
  function choose(name: string, isAdded: boolean): void {
    const chosen = isAdded
      ? columns.filter((column) => textColumns.includes(column) !== (column === name))
      : [name];
    if (chosen.length > 0 && chosen.join() !== textColumns.join())
      void readAgain({ idColumn, textColumn: chosen });
  }
  const isText = (c: number) =>
    textColumns.length > 0 ? textColumns.includes(head[c]) : c === head.length - 1;
  return (
    <>
      {textColumns.length > 0 && columns.length > 1 && (
        <div class="row" role="group" aria-label="Text column">
          <span class="hint">Text column</span>
          {columns.map((name) => (
            <button
              key={name}
              class="pill"
              aria-pressed={textColumns.includes(name)}
              onClick={(event) => choose(name, isJoining || event.shiftKey)}
            >
              <bdi>{name}</bdi>
            </button>
          ))}
          <Check label="Join several" value={isJoining} onChange={setJoining} />
        </div>
      )}
      {rows.length > 0 && (
        <div class="scroller" tabIndex={0} role="group" aria-label="The first rows">
          <table class="rows">
            <thead>
              <tr>
                {head.map((name, c) => (
                  <th key={c} class={isText(c) ? 'text' : undefined}>
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((row, r) => (
                <tr key={r}>
                  {row.map((cell, c) => (
                    <td key={c} dir="auto" class={isText(c) ? 'text' : undefined}>
                      {cell}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {notes.length > 0 && (
        <ul class="hint">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </>
  );
}
