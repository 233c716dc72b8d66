import { useBoard } from './board.ts';
import { convergenceFigure } from './figures/convergence.ts';
import { FigureView } from './parts/figure-view.tsx';
import { Copyable, Loaded } from './parts/widgets.tsx';
import { useTrend } from './trends-view.tsx';

export function MethodsView() {
  const { overview, stability } = useBoard();
  const trend = useTrend();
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
      {trend && (
        <>
          <h3>
            The regression <span class="hint">For the comparison that Trends now shows</span>
          </h3>
          <Loaded {...trend}>{({ methods }) => <Copyable>{methods}</Copyable>}</Loaded>
        </>
      )}
      <h3>Convergence</h3>
      <FigureView figure={convergenceFigure(overview.history)} />
    </>
  );
}
