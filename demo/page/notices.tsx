// What the page has to say, above any screen, about faults and about the keeping of work.
import type { ComponentChildren } from 'preact';
import { question } from './asking.ts';
import { catchUp, refused } from './opening.ts';
import { copy, failure, keptIn, save, saving } from './saving.ts';
import { project, screen, task } from './state.ts';
import { cancel } from './tasks.ts';
import { fault } from './worker.ts';

interface NoticeProps {
  readonly isFault?: boolean;
  readonly action: string;
  readonly onAct: () => unknown;
  readonly children: ComponentChildren;
}

function Notice({ isFault, action, onAct, children }: NoticeProps) {
  return (
    <div class={isFault ? 'notice fault alert' : 'notice alert'}>
      <p role={isFault ? 'alert' : 'status'}>{children}</p>
      <button onClick={() => void onAct()}>{action}</button>
    </div>
  );
}

function Keeping() {
  // A failure stays up during the next attempt, or the page would jump at each letter that is typed.
  if (saving.value === 'failed' || (saving.value === 'saving' && failure.value))
    return (
      <Notice isFault action="Try again" onAct={save}>
        Your last changes are not saved. {failure.value} Press “Save project” to keep them as a file
        {keptIn.value ? '.' : ', or delete some earlier work to make room.'}
      </Notice>
    );
  if (saving.value === 'deleted')
    return (
      <Notice isFault action="Keep it" onAct={save}>
        This project has been deleted since it was opened here. Only this tab still has it.
      </Notice>
    );
  if (saving.value === 'behind')
    return (
      <Notice action="Show its changes" onAct={catchUp}>
        Another tab has changed this project. A change here would go to a copy.
      </Notice>
    );
  if (!copy.value) return null;
  return (
    <Notice action="Dismiss" onAct={() => (copy.value = undefined)}>
      This project was changed elsewhere, and that version is kept. Your work in this tab is now a copy, “
      <bdi>{copy.value.as}</bdi>”.
    </Notice>
  );
}

export function Notices() {
  const [open, running] = [project.value, task.value];
  const isOnTexts = screen.value === 'texts';
  function stay(): void {
    refused.value = fault.value = undefined;
  }
  return (
    <div class="notices">
      {fault.value && (
        <Notice isFault action="Dismiss" onAct={() => (fault.value = undefined)}>
          {fault.value}
        </Notice>
      )}
      {open && refused.value && !running && (
        <Notice action="Go on with it" onAct={stay}>
          The new files could not be read. “<bdi>{open.name}</bdi>” is still open, as it was.
        </Notice>
      )}
      {running?.kind === 'open' && !isOnTexts && !question.value && (
        <Notice action="Cancel" onAct={cancel}>
          {screen.value === 'starting' ? 'Opening your work…' : running.text}
        </Notice>
      )}
      <Keeping />
    </div>
  );
}
