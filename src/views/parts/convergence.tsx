import { lineY } from '@observablehq/plot';
import { ACCENT, Chart } from './chart.tsx';

export function Convergence({ history }: { history: readonly number[] }) {
  return (
    <Chart
      label={`The fit's objective over ${history.length} passes`}
      height={150}
      options={() => ({
        marginLeft: 50,
        marginTop: 26,
        marginBottom: 34,
        x: { label: 'Pass', domain: [1, Math.max(history.length, 10)], tickFormat: 'd', ticks: 5 },
        y: { label: 'Fit to the texts, per token', grid: true, ticks: 4 },
        marks: [
          lineY(history, {
            x: (_, pass) => pass + 1,
            y: (value: number) => value,
            stroke: ACCENT,
            strokeWidth: 2,
          }),
        ],
      })}
    />
  );
}
