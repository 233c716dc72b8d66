import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';

interface LoadedProps<T> {
  /** An error that the page shows elsewhere, and that is not repeated here. */
  readonly shownError?: string;
  /** Whether nothing is shown while it loads. */
  readonly isQuiet?: boolean;
  readonly load: () => Promise<T>;
  /** It loads again when one of these changes. */
  readonly keys: readonly unknown[];
  readonly children: (value: T) => ComponentChildren;
}

type Outcome<T> = { readonly keys: readonly unknown[] } & (
  | { readonly value: T }
  | { readonly error: string }
);

/** Shows what `load` gives. The last value stays until the next arrives, so that nothing flickers; a slow one is announced. */
export function Loaded<T>({ load, keys, shownError, isQuiet, children }: LoadedProps<T>) {
  const [state, setState] = useState<Outcome<T>>();
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setState({ keys, value }),
      (error: unknown) => isCurrent && setState({ keys, error: messageOf(error) }),
    );
    return () => void (isCurrent = false);
  }, keys);
  if (!state) return isQuiet ? null : <p class="waiting">Working…</p>;
  return (
    <>
      {'value' in state
        ? children(state.value)
        : state.error !== shownError && (
            <p class="notice fault" role="alert">
              {state.error}
            </p>
          )}
      {!isQuiet && keys.some((key, place) => key !== state.keys[place]) && (
        <p class="waiting updating">Updating…</p>
      )}
    </>
  );
}

/** Text with a button that copies it or, where the page may not use the clipboard, selects it. */
export function Copyable({ children }: { children: ComponentChildren }) {
  const text = useRef<HTMLDivElement>(null);
  const [outcome, setOutcome] = useState('');
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text.current!.textContent);
      setOutcome('Copied.');
    } catch {
      getSelection()?.selectAllChildren(text.current!);
      setOutcome('Selected. Copy it with your keyboard.');
    }
  }
  return (
    <div class="stack">
      <div class="quote" ref={text}>
        {children}
      </div>
      <div class="row">
        <button onClick={() => void copy()}>Copy</button>
        <span class="hint" role="status">
          {outcome}
        </span>
      </div>
    </div>
  );
}
