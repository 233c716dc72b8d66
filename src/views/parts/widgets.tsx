import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';

interface LoadedProps<T> {
  /** An error that the page shows elsewhere, and that is not repeated here. */
  readonly shownError?: string;
  readonly load: () => Promise<T>;
  /** It loads again when one of these changes. */
  readonly keys: readonly unknown[];
  readonly children: (value: T) => ComponentChildren;
}

/** Shows what `load` gives. The last value stays until the next arrives, so that nothing flickers. */
export function Loaded<T>({ load, keys, shownError, children }: LoadedProps<T>) {
  const [state, setState] = useState<{ value: T } | { error: string }>();
  useEffect(() => {
    let isCurrent = true;
    load().then(
      (value) => isCurrent && setState({ value }),
      (error: unknown) => isCurrent && setState({ error: messageOf(error) }),
    );
    return () => void (isCurrent = false);
  }, keys);
  if (!state) return <p class="waiting">Working…</p>;
  if ('value' in state) return <>{children(state.value)}</>;
  if (state.error === shownError) return null;
  return (
    <p class="notice fault" role="alert">
      {state.error}
    </p>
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
