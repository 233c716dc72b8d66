import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';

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
