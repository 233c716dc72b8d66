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
          <button class="primary" onClick={() => answer(false)}>
            {no}
          </button>
          {offersFile && <SaveProject />}
          <button class="grave" onClick={() => answer(true)}>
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
