import type { ColumnSummary, Comparison, Period } from '../../analysis/index.ts';
import { useBoard } from '../board.ts';
import { SourceChoice } from './column-choice.tsx';

function useChange() {
  const { focus } = useBoard();
  // A formula comes from the command, and gives way to any choice that is made here.
  return (changes: Comparison) => {
    const { period, split, holding } = focus.comparison.value;
    focus.comparison.value = { period, split, holding, ...changes };
  };
}

function HeldColumns({ choices }: { choices: readonly string[] }) {
  const { holding: all = [] } = useBoard().focus.comparison.value;
  const change = useChange();
  const holding = all.filter((name) => choices.includes(name));
  const left = choices.filter((name) => !holding.includes(name));
  return (
    <div class="row">
      <label class="row">
        Holding constant
        <select
          value=""
          onChange={({ currentTarget }) => {
            change({ holding: [...holding, currentTarget.value] });
            currentTarget.value = '';
          }}
        >
          <option value="">{holding.length === 0 ? 'nothing' : 'add another'}</option>
          {left.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {holding.map((name) => (
        <button
          key={name}
          aria-label={`Stop holding ${name} constant`}
          onClick={() => change({ holding: holding.filter((other) => other !== name) })}
        >
          <bdi>{name}</bdi> ×
        </button>
      ))}
    </div>
  );
}

/** The period that the reader chose, if this column can be counted by it. */
export function usePeriod(column?: ColumnSummary): Period | undefined {
  const { period } = useBoard().focus.comparison.value;
  return column?.periods?.find((each) => each === period);
}

/** One choice for all the views. A report offers the periods that it holds. */
export function PeriodChoice({ by }: { by: ColumnSummary }) {
  const { editors } = useBoard();
  const [period, change] = [usePeriod(by), useChange()];
  if (!by.periods || by.periods.length < 2) return null;
  return (
    <select
      aria-label="Period"
      value={period ?? ''}
      onChange={(event) => change({ period: (event.currentTarget.value as Period | '') || undefined })}
    >
      <option value="">{editors ? 'automatic period' : 'usual period'}</option>
      {by.periods.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </select>
  );
}

/** The choices beside "Compare by". A report cannot compute anew, so it has only the period. */
export function ComparisonChoices({ by, usable }: { by: ColumnSummary; usable: readonly ColumnSummary[] }) {
  const { focus, editors } = useBoard();
  const change = useChange();
  const { split } = focus.comparison.value;
  const others = usable.map(({ name }) => name).filter((name) => name !== by.name);
  return (
    <>
      <PeriodChoice by={by} />
      {editors && others.length > 0 && (
        <>
          <label class="row">
            Split by
            <select
              value={split !== undefined && others.includes(split) ? split : ''}
              onChange={(event) => change({ split: event.currentTarget.value || undefined })}
            >
              <option value="">nothing</option>
              {others.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <HeldColumns choices={others.filter((name) => name !== split)} />
          <SourceChoice />
        </>
      )}
    </>
  );
}
