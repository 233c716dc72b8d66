// The views' addresses, with one more for the Texts screen.
import { type Address, addressOf, goTo } from '../../src/views/address.ts';
import { followHistory } from '../../src/views/history.ts';
import { fit, focus, project, screen, task } from './state.ts';

function present(): Address | undefined {
  if (task.value?.kind === 'open') return undefined;
  if (screen.value === 'topics' && fit.value) return addressOf(focus);
  return new URLSearchParams(project.value ? { view: 'texts' } : {});
}

function show(address: Address): void {
  if (!fit.value || address.size === 0) return;
  screen.value = address.get('view') === 'texts' ? 'texts' : 'topics';
  if (screen.value === 'topics') goTo(address, focus, fit.value.overview);
}

export function followViews(): void {
  followHistory({ present, show });
}
