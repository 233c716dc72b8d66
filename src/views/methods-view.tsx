import { useBoard } from './board.ts';
import { convergenceFigure } from './figures/convergence.ts';
import { FigureView } from './parts/figure-view.tsx';
import { Copyable } from './parts/widgets.tsx';

export function MethodsView() {
  const { overview, stability } = useBoard();
  return (
    <>
      <h2>
        Methods <span class="hint">A paragraph for your paper or report</span>
      </h2>
      <Copyable>
        {overview.methods} {stability.value?.summary}
      </Copyable>
      {overview.notes.map((note) => (
        <p key={note} class="hint">
          {note}
        </p>
      ))}
      <h3>Convergence</h3>
      <FigureView figure={convergenceFigure(overview.history)} />
    </>
  );
}
