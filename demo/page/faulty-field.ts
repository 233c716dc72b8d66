// When a failure names a field, that field is marked and brought into view.
import { computed, effect } from '@preact/signals';
import { FIT_OPTIONS } from '../../src/models/fit-options.ts';
import { TEXT_OPTIONS } from '../../src/text/options.ts';
import { firstFieldIn } from '../worker/wording.ts';
import { screen } from './state.ts';
import { fault } from './worker.ts';

/** The option that the page's alert is about. */
export const faultyOption = computed(() =>
  fault.value === undefined ? undefined : firstFieldIn(fault.value),
);

const markedField = () => document.querySelector<HTMLElement>('.faulty :is(input, select, textarea)');
const nextFrame = () => new Promise(requestAnimationFrame);

async function showField(name: string): Promise<void> {
  await nextFrame();
  if (!markedField() && (name in FIT_OPTIONS || name in TEXT_OPTIONS)) {
    screen.value = 'texts';
    await nextFrame();
  }
  const field = markedField();
  field?.closest('details')?.setAttribute('open', '');
  field?.focus({ preventScroll: true });
  field?.scrollIntoView({ block: 'center' });
}

effect(() => {
  if (faultyOption.value !== undefined) void showField(faultyOption.value);
});
