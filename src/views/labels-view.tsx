import type { LabelAgreement } from '../analysis/index.ts';
import { topicName, useBoard } from './board.ts';
import { agreementFigure } from './figures/agreement.ts';
import { describeAgreement, holdsLabels } from './findings.ts';
import { ColumnChoice, useColumn } from './parts/column-choice.tsx';
import { FigureView } from './parts/figure-view.tsx';
import { Loaded } from './parts/widgets.tsx';

function CrossTable({ agreement }: { agreement: LabelAgreement }) {
  const board = useBoard();
  const names = board.overview.topics.map((_, k) => topicName(board, k));
  const figure = agreementFigure(agreement, names, board.overview.language);
  return (
    <>
      <p>{describeAgreement(agreement)}</p>
      <FigureView figure={figure} />
      <p class="hint">
        Each text counts under its main topic. {figure.caption} {agreement.notes.join(' ')}
      </p>
    </>
  );
}

export function LabelsView() {
  const { overview, explorer } = useBoard();
  const choices = overview.columns.filter(holdsLabels);
  const { name } = useColumn(choices);
  return (
    <>
      <div class="row apart">
        <h2>Do the topics match your labels?</h2>
        <ColumnChoice label="Labels in" choices={choices} />
      </div>
      <Loaded load={() => explorer.agreement(name)} keys={[explorer, name]}>
        {(agreement) => <CrossTable agreement={agreement} />}
      </Loaded>
    </>
  );
}
