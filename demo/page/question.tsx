import { useLayoutEffect, useRef } from 'preact/hooks';
import { question } from './asking.ts';
import { SaveProject } from './masthead.tsx';

function Dialog({
  asked: { title, text, yes, no, offersFile, answer },
}: {
  asked: NonNullable<typeof question.value>;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close();
  }, []);
  // The second half of the double click that opened the dialog may land on one of its buttons.
  const onSingleClick = (isYes: boolean) => (event: MouseEvent) => event.detail <= 1 && answer(isYes);
  return (
    <dialog
      ref={dialog}
      class="question"
      role="alertdialog"
      aria-labelledby="question-title"
      aria-describedby="question-text"
      onCancel={() => answer(false)}
    >
      <div class="stack">
        <h2 id="question-title">{title}</h2>
        <p id="question-text">{text}</p>
        <div class="row">
          <button class="primary" onClick={onSingleClick(false)}>
            {no}
          </button>
          {offersFile && <SaveProject />}
          <button class="grave" onClick={onSingleClick(true)}>
            {yes}
          </button>
        </div>
      </div>
    </dialog>
  );
}

export function QuestionDialog() {
  return question.value ? <Dialog key={question.value} asked={question.value} /> : null;
}
