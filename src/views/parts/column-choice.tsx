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
  const choices = overview.columns.filter(({ values }) => values > 1);
  if (!editors || choices.length === 0) return null;
  return (
    <label class="row">
      Same speaker or source
      <select
        value={focus.cluster.value ?? ''}
        onChange={(event) => (focus.cluster.value = event.currentTarget.value || undefined)}
      >
        <option value="">none</option>
        {choices.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
