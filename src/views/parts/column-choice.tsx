import type { ColumnSummary } from '../../analysis/index.ts';
import { useBoard } from '../board.ts';

/** The column that the reader chose, if it is among `choices`, or else the first of dates, or the first. */
export function useColumn(choices: readonly ColumnSummary[]): ColumnSummary {
  const chosen = useBoard().focus.column.value;
  return (
    choices.find(({ name }) => name === chosen) ?? choices.find(({ kind }) => kind === 'date') ?? choices[0]
  );
}

export function ColumnChoice({ label, choices }: { label: string; choices: readonly ColumnSummary[] }) {
  const { focus } = useBoard();
  return (
    <label class="row">
      {label}
      <select
        value={useColumn(choices).name}
        onChange={(event) => (focus.column.value = event.currentTarget.value)}
      >
        {choices.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The column whose texts count together. A report cannot compute anew, so it has no such choice. */
export function SourceChoice() {
  const { overview, focus, editors } = useBoard();
  const names = overview.columns
    .filter(({ values, isList }) => values > 1 && !isList)
    .map(({ name }) => name);
  if (!editors || names.length === 0) return null;
  const choices = [undefined, '', ...names];
  return (
    <label class="row">
      Same speaker or source
      <select onChange={(event) => (focus.cluster.value = choices[event.currentTarget.selectedIndex])}>
        {choices.map((name) => (
          <option key={name} selected={name === (focus.cluster.value ?? choices[0])}>
            {name === '' ? 'none' : (name ?? 'automatic')}
          </option>
        ))}
      </select>
    </label>
  );
}
