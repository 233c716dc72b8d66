import { signal } from '@preact/signals';

/** A question that must be answered before anything is deleted or left unsaved. */
export interface Question {
  readonly title: string;
  readonly text: string;
  /** The labels of the buttons that go ahead, and that leave all as it is. */
  readonly yes: string;
  readonly no: string;
  /** Whether to offer the open project as a file. */
  readonly offersFile?: boolean;
}

export const question = signal<Question & { readonly answer: (isYes: boolean) => void }>();

export function ask(asked: Question): Promise<boolean> {
  question.value?.answer(false);
  return new Promise((resolve) => {
    question.value = {
      ...asked,
      answer(isYes) {
        question.value = undefined;
        resolve(isYes);
      },
    };
  });
}
