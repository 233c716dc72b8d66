import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { ValueType } from '../../src/core/options.ts';
import { download } from '../../src/views/parts/download.ts';
import { chooseFile } from './files.ts';
import { showFault } from './worker.ts';

interface FieldProps<T> {
  readonly label: string;
  readonly value: T;
  readonly onChange: (value: T) => void;
}

export function Check({ label, value, onChange }: FieldProps<boolean>) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />{' '}
      {label}
    </label>
  );
}

export function Choice<T extends string>({
  label,
  value,
  onChange,
  options,
}: FieldProps<T> & { options: readonly (readonly [T, string])[] }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {options.map(([option, name]) => (
          <option key={option} value={option}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

interface TextProps extends FieldProps<string> {
  readonly placeholder?: string;
  readonly rows?: number;
  readonly range?: { min: number; max?: number; step?: number | 'any' };
}

/** It tells of a change on Enter or on leaving it, and keeps what is being typed when the page redraws. */
export function Text({ label, value, onChange, placeholder, rows, range }: TextProps) {
  const [draft, setDraft] = useState(value);
  useLayoutEffect(() => setDraft(value), [value]);
  const common = {
    value: draft,
    placeholder,
    onInput: (event: { currentTarget: { value: string } }) => setDraft(event.currentTarget.value),
    onChange: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <label class="field">
      <span>{label}</span>
      {rows ? (
        <textarea rows={rows} dir="auto" {...common} />
      ) : range ? (
        <input type="number" {...range} {...common} />
      ) : (
        <input type="text" dir="auto" {...common} />
      )}
    </label>
  );
}

export function OneFile({ label, value, onChange }: FieldProps<File | undefined>) {
  return (
    <div class="field" role="group" aria-label={label}>
      <span>{label}</span>
      <button class="clipped" onClick={() => (value ? onChange(undefined) : chooseFile(onChange))}>
        {value ? `Remove ${value.name}` : 'Choose a table'}
      </button>
    </div>
  );
}

export function Amount({
  value,
  onChange,
  label,
  placeholder = 'automatic',
  range: { min, max, isWhole },
}: FieldProps<number | undefined> &
  Pick<TextProps, 'placeholder'> &
  Required<Pick<ValueType<number>, 'range'>>) {
  return (
    <Text
      label={label}
      range={{ min, max: Number.isFinite(max) ? max : undefined, step: isWhole ? 1 : 'any' }}
      placeholder={placeholder}
      value={String(value ?? '')}
      onChange={(text) => onChange(text === '' ? undefined : Number(text))}
    />
  );
}

/** The entries of a list that was typed with commas or on lines. */
export function entriesOf(text: string): string[] {
  return [...new Set(text.split(/[,，、;；\n]/).map((entry) => entry.trim()))].filter(Boolean);
}

export function Words({ value, onChange, ...others }: FieldProps<string[]> & Pick<TextProps, 'placeholder'>) {
  return (
    <Text {...others} rows={2} value={value.join(', ')} onChange={(text) => onChange(entriesOf(text))} />
  );
}

interface DownloadProps {
  readonly name: string;
  readonly make: () => Promise<Blob>;
  readonly class?: string;
  readonly children: ComponentChildren;
}

export function Download({ name, make, children, ...others }: DownloadProps) {
  const [busy, setBusy] = useState(false);
  function start(): void {
    if (busy) return;
    setBusy(true);
    void make()
      .then((blob) => download(name, blob), showFault)
      .finally(() => setBusy(false));
  }
  return (
    <button {...others} aria-busy={busy} onClick={start}>
      {children}
    </button>
  );
}
