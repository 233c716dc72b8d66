import { computed } from '@preact/signals';
import { render } from 'preact';
import { ignoreStrayClicks } from '../../src/views/double-click.ts';
import '../../src/views/styles/index.css';

import { followViews } from './addresses.ts';
import { finishTyping } from './browser.ts';
import { dropped } from './files.ts';
import { FittingScreen } from './fitting-screen.tsx';
import { Masthead, restoreTheme } from './masthead.tsx';
import { Notices } from './notices.tsx';
import { hasPasted, openFiles, restore } from './opening.ts';
import { QuestionDialog } from './question.tsx';
import { isUnsaved } from './saving.ts';
import { FILE_INPUT } from './source.tsx';
import { fit, screen, task } from './state.ts';
import './style.css';
import './keeping.css';
import { TextsScreen } from './texts-screen.tsx';
import { TopicsScreen } from './topics-screen.tsx';

const fitting = computed(() => (task.value?.kind === 'fit' ? task.value : undefined));

function Screen() {
  if (fitting.value) return <FittingScreen text={fitting.value.text} forming={fitting.value.forming} />;
  if (screen.value === 'starting') return null;
  return screen.value === 'topics' && fit.value ? (
    <TopicsScreen key={fit.value.key} state={fit.value} />
  ) : (
    <TextsScreen />
  );
}

function takeChosen(input: HTMLInputElement): void {
  if (input.files?.length) void openFiles(Array.from(input.files, (file) => [file.name, file]));
  // Choosing the same file again must count as a change.
  input.value = '';
}

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') === true;
const markDrag = (over: boolean) => document.body.classList.toggle('dragging', over);

function wouldLoseWork(): boolean {
  finishTyping();
  return isUnsaved() || hasPasted.value || task.value?.kind === 'fit' || task.value?.kind === 'search';
}

addEventListener('dragover', (event) => hasFiles(event) && (event.preventDefault(), markDrag(true)));
addEventListener('dragleave', (event) => event.relatedTarget ?? markDrag(false));
addEventListener('drop', (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  markDrag(false);
  void openFiles(dropped(event.dataTransfer!));
});
addEventListener('beforeunload', (event) => wouldLoseWork() && event.preventDefault());

ignoreStrayClicks();
restoreTheme();
render(
  <>
    <Masthead />
    <main>
      <input
        id={FILE_INPUT}
        type="file"
        multiple
        hidden
        onChange={(event) => takeChosen(event.currentTarget)}
      />
      <Notices />
      <Screen />
    </main>
    <QuestionDialog />
  </>,
  document.getElementById('app')!,
);
void restore().then(followViews);
