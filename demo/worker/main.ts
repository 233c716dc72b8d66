import { expose, transferHandlers } from 'comlink';
import { Session } from './session.ts';
import { reworded } from './wording.ts';

// Only an error's text reaches the page, so it is worded on its way out.
const thrown = transferHandlers.get('throw')!;
transferHandlers.set('throw', {
  ...thrown,
  serialize: (failure) => thrown.serialize({ value: reworded((failure as { value: unknown }).value) }),
});

expose(new Session());
