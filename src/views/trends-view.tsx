import * as Plot from '@observablehq/plot';
import { useMemo, useState } from 'preact/hooks';
import { indices } from '../core/arrays.ts';
import { type Board, comparisonOf, topicName, useBoard } from './board.ts';
import type { Trend } from './data.ts';
import { DifferencesView } from './differences-view.tsx';
import { percent } from './display.ts';
import {
  chooseGroups,
  interval,
  isolated,
  type Point,
  pointName,
  pointsOf,
  trendFigure,
} from './figures/trend.ts';
import { trendGridFigure } from './figures/trend-grid.ts';
import { Chart } from './parts/chart.tsx';
import { ColumnChoice, useColumn } from './parts/column-choice.tsx';
import { ComparisonChoices, usePeriod } from './parts/comparison-choices.tsx';
import { TopicHeading, TopicLabel } from './parts/content.tsx';
import { FigureDownloads, FigureView } from './parts/figure-view.tsx';
import { Loaded } from './parts/widgets.tsx';

/** The most small charts that are drawn at once. */
const SMALL_CHARTS = 24;

function smallMarks(trend: Trend, points: Point[]): Plot.Markish[] {
  if (trend.kind === 'group')
    return [Plot.barX(points, { x: 'share', y: (_, bin) => bin, fill: 'colour', fillOpacity: 0.6 })];
  const at = { x: 'x', y: 'share', z: 'stretch' };
  return [
    Plot.ruleY([0], { strokeOpacity: 0 }),
    trend.split === undefined
      ? Plot.areaY(points, { ...at, y: undefined, y1: 0, y2: 'share', fill: 'colour', fillOpacity: 0.2 })
      : null,
    Plot.lineY(points, { ...at, stroke: 'colour' }),
    Plot.dot(isolated(points), { ...at, fill: 'colour', r: 1.5 }),
  ];
}

function SmallChart({ trend, topic }: { trend: Trend; topic: number }) {
  const { focus } = useBoard();
  const { peak, options } = useMemo(() => {
    const all = pointsOf(trend, topic);
    const shown = trend.kind === 'group' ? new Set(chooseGroups(all).labels) : undefined;
    const points = all.filter(({ label }) => shown?.has(label) ?? true);
    return {
      peak: points.reduce((best, point) => (point.share > best.share ? point : best)),
      options: (): Plot.PlotOptions => ({
        axis: null,
        margin: 2,
        color: { type: 'identity' },
        marks: smallMarks(trend, points),
      }),
    };
  }, [trend, topic]);
  return (
    <button
      class="card"
      aria-current={focus.topic.value === topic}
      onClick={() => (focus.topic.value = topic)}
    >
      <span class="clipped">
        <TopicLabel topic={topic} />
      </span>
      <Chart label="Its share" height={48} options={options} />
      <span class="hint clipped">
        Most in <bdi>{pointName(peak)}</bdi>
      </span>
    </button>
  );
}

function PointTable({ trend, topic }: { trend: Trend; topic: number }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Show as a table</summary>
      {open && (
        <table>
          <thead>
            <tr>
              <th>Value</th>
              {!trend.formula && <th>Texts</th>}
              <th>Share</th>
              <th>95% interval</th>
            </tr>
          </thead>
          <tbody>
            {pointsOf(trend, topic).map((point, row) => (
              <tr key={row}>
                <th scope="row">{pointName(point)}</th>
                {!trend.formula && <td>{point.texts}</td>}
                <td>{percent(point.share)}</td>
                <td>{interval(point)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </details>
  );
}

function Charts({ trend }: { trend: Trend }) {
  const board = useBoard();
  const { overview, focus } = board;
  if (trend.bins.length === 0)
    return (
      <p class="notice">
        {!trend.formula && 'No text has words and all these values.'} {trend.note}
      </p>
    );
  const topic = focus.topic.value;
  const figure = trendFigure(trend, { topic, name: topicName(board, topic), language: overview.language });
  const names = overview.topics.map((_, k) => topicName(board, k));
  const first = topic - (topic % SMALL_CHARTS);
  const neighbours = indices(Math.min(SMALL_CHARTS, overview.topics.length - first)).map((i) => first + i);
  return (
    <>
      <FigureView figure={figure} />
      <p class="hint">{figure.caption}</p>
      <PointTable trend={trend} topic={topic} />
      {trend.differences && (
        <DifferencesView key={trend.differences.column} differences={trend.differences} />
      )}
      <h3>
        {neighbours.length < overview.topics.length
          ? `Topics ${first} to ${neighbours.at(-1)}`
          : 'All topics'}{' '}
        <span class="hint">Each on its own scale</span>
      </h3>
      <div class="small-charts">
        {neighbours.map((k) => (
          <SmallChart key={k} trend={trend} topic={k} />
        ))}
      </div>
      <FigureDownloads figure={trendGridFigure(trend, neighbours, { names, language: overview.language })} />
    </>
  );
}

const usableColumns = ({ overview }: Board) => overview.columns.filter(({ kind }) => kind !== 'none');

/** What `Loaded` needs for the trend that the reader has chosen; nothing if no column gives one. */
export function useTrend() {
  const board = useBoard();
  const { explorer, focus } = board;
  const column = useColumn(usableColumns(board));
  const period = usePeriod(column);
  if (!column) return undefined;
  const comparison = { ...comparisonOf(focus), by: column.name, period };
  return {
    load: () => explorer.trend(column.name, comparison),
    keys: [explorer, JSON.stringify(comparison)],
  };
}

export function TrendsView() {
  const board = useBoard();
  const usable = usableColumns(board);
  const column = useColumn(usable);
  const trend = useTrend();
  if (!trend) {
    return (
      <>
        <h2>Trends need dates, numbers or groups</h2>
        <p>Use a table that has a column such as a year, an author or a category beside the text.</p>
        <UnusableColumns />
      </>
    );
  }
  return (
    <>
      <TopicHeading />
      <div class="row choices">
        <ColumnChoice label="Compare by" choices={usable} />
        <ComparisonChoices by={column} usable={usable} />
      </div>
      <Loaded {...trend}>{(loaded) => <Charts trend={loaded} />}</Loaded>
      {usable.length < board.overview.columns.length && (
        <details>
          <summary>Columns that cannot be used</summary>
          <UnusableColumns />
        </details>
      )}
    </>
  );
}

function UnusableColumns() {
  const unusable = useBoard().overview.columns.filter(({ kind }) => kind === 'none');
  return (
    <>
      {unusable.map(({ name, note }) => (
        <p key={name} class="hint">
          <bdi>{name}</bdi>: {note}
        </p>
      ))}
    </>
  );
}
