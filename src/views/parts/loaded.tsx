import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';

interface Props<T> {
  readonly load: () => Promise<T>;
  /** It loads again when one of these changes. */
  readonly keys: readonly unknown[];
  readonly children: (value: T) => ComponentChildren;
}

/** Shows what `load` gives. The last value stays until the next arrives, so that nothing flickers. */
export function Loaded<T>({ load, keys, children }: Props<T>) {
  const [state, setState] = useState<{ value: T } | { error: string }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (error: unknown) => wanted && setState({ error: messageOf(error) }),
    );
    return () => void (wanted = false);
  }, keys);
  if (!state) return <p class="waiting">Working…</p>;
  return 'error' in state ? (
    <p class="notice fault" role="alert">
      {state.error}
    </p>
  ) : (
    <>{children(state.value)}</>
  );
}
