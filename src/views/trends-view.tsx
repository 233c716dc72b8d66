import * as Plot from '@observablehq/plot';
import { useState } from 'preact/hooks';
import type { Period } from '../analysis/index.ts';
import { indices } from '../core/arrays.ts';
import { counted } from '../core/units.ts';
import { useBoard } from './board.ts';
import type { Trend } from './data.ts';
import { excerpt, percent } from './display.ts';
import { ACCENT, Chart, percentTick } from './parts/chart.tsx';
import { TopicHeading, TopicLabel } from './parts/content.tsx';
import { Loaded } from './parts/widgets.tsx';

/** The most small charts, or groups in a chart, that are drawn at once. */
const SMALL_CHARTS = 24;
const MAX_DOTS = 60;

function pointsOf({ bins }: Trend, topic: number) {
  return bins.map(({ label, start, texts, share, low, high }) => ({
    label,
    texts,
    date: start ? new Date(start) : undefined,
    share: share[topic],
    low: low[topic],
    high: high[topic],
  }));
}

type Point = ReturnType<typeof pointsOf>[number];

const interval = ({ low, high }: Point) => `${percent(low)} to ${percent(high)}`;
const title = (point: Point) =>
  `${point.label}: ${percent(point.share)}\n${interval(point)}, ${counted(point.texts, 'text')}`;
const SHARE = { label: 'Share of a text', tickFormat: percentTick, grid: true, zero: true, nice: true };
const INTERVAL_BAR = { stroke: ACCENT, strokeOpacity: 0.3, strokeWidth: 7 };

function overTime(points: Point[], width: number): Plot.PlotOptions {
  const at = { x: 'date', y: 'share' };
  return {
    marginLeft: 44,
    marginTop: 28,
    marginBottom: 36,
    x: { label: null, ticks: width / 90 },
    y: SHARE,
    marks: [
      Plot.areaY(points, { x: 'date', y1: 'low', y2: 'high', fill: ACCENT, fillOpacity: 0.16 }),
      Plot.lineY(points, { ...at, stroke: ACCENT, strokeWidth: 2 }),
      points.length <= MAX_DOTS ? Plot.dot(points, { ...at, fill: ACCENT, r: 2.5 }) : null,
      Plot.tip(points, Plot.pointerX({ ...at, title })),
    ],
  };
}

function byGroup(points: Point[], width: number): Plot.PlotOptions {
  const at = { x: 'share', y: 'label' };
  const labels = points.map(({ label }) => label);
  // Chinese characters are about twice as wide as letters.
  const breadth = (label: string) => label.length + (label.match(/[\u2e80-\ud7ff]/g)?.length ?? 0);
  const room = Math.min(16 + 7.5 * Math.max(...labels.map(breadth)), width * 0.42);
  const fitted = (label: string) =>
    excerpt(label, Math.ceil((((room - 16) / 7.5) * label.length) / breadth(label)));
  return {
    marginLeft: room,
    marginTop: 40,
    marginBottom: 6,
    x: { ...SHARE, axis: 'top', ticks: width / 110 },
    y: { type: 'point', label: null, tickSize: 0, tickFormat: fitted, domain: labels },
    marks: [
      Plot.ruleY(points, { y: 'label', x1: 'low', x2: 'high', ...INTERVAL_BAR }),
      Plot.dot(points, { ...at, fill: ACCENT, r: 4.5 }),
      Plot.tip(points, Plot.pointerY({ ...at, title })),
    ],
  };
}

function SmallChart({ trend, topic }: { trend: Trend; topic: number }) {
  const { focus } = useBoard();
  const points = pointsOf(trend, topic);
  const peak = points.reduce((best, point) => (point.share > best.share ? point : best));
  const [options] = useState(() => (): Plot.PlotOptions => ({
    axis: null,
    margin: 2,
    marks:
      trend.kind === 'date'
        ? [
            Plot.areaY(points, { x: 'date', y: 'share', fill: ACCENT, fillOpacity: 0.2 }),
            Plot.lineY(points, { x: 'date', y: 'share', stroke: ACCENT }),
          ]
        : [Plot.barX(points, { x: 'share', y: (_, bin) => bin, fill: ACCENT, fillOpacity: 0.6 })],
  }));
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
        Most in <bdi>{peak.label}</bdi>
      </span>
    </button>
  );
}

function PointTable({ points }: { points: Point[] }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Show as a table</summary>
      {open && (
        <table>
          <thead>
            <tr>
              <th>Value</th>
              <th>Texts</th>
              <th>Share</th>
              <th>95% interval</th>
            </tr>
          </thead>
          <tbody>
            {points.map((point) => (
              <tr key={point.label}>
                <th scope="row">{point.label}</th>
                <td>{point.texts}</td>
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

function Charts({ trend, column }: { trend: Trend; column: string }) {
  const { overview, focus } = useBoard();
  if (trend.bins.length === 0) return <p class="notice">No text with words has a value in this column.</p>;
  const topic = focus.topic.value;
  const dated = trend.kind === 'date';
  const all = pointsOf(trend, topic);
  const points = dated || all.length <= 12 ? all : all.toSorted((a, b) => b.share - a.share);
  const drawn = dated ? points : points.slice(0, SMALL_CHARTS);
  const first = topic - (topic % SMALL_CHARTS);
  const neighbours = indices(Math.min(SMALL_CHARTS, overview.topics.length - first)).map((i) => first + i);
  return (
    <>
      <Chart
        label={`Topic ${topic}’s share by ${column}`}
        height={dated ? 300 : 50 + 26 * drawn.length}
        options={(width) => (dated ? overTime : byGroup)(drawn, width)}
      />
      <p class="hint">
        The topic’s mean share of a text, with a pale 95% interval.{' '}
        {drawn.length < points.length && `These are the highest ${drawn.length} of ${points.length} groups. `}
        {trend.note}
      </p>
      <PointTable points={points} />
      <h3>
        {neighbours.length < overview.topics.length
          ? `Topics ${first} to ${neighbours.at(-1)}`
          : 'All topics'}{' '}
        <span class="hint">Each on its own scale</span>
      </h3>
      <div class="small-charts">
        {neighbours.map((k) => (
          <SmallChart key={`${k} ${trend.period} ${column}`} trend={trend} topic={k} />
        ))}
      </div>
    </>
  );
}

export function TrendsView() {
  const { overview, explorer, focus, editors } = useBoard();
  const [periods, setPeriods] = useState(new Map<string, Period | undefined>());
  const usable = overview.columns.filter(({ kind }) => kind !== 'none');
  const column =
    usable.find(({ name }) => name === focus.column.value) ??
    usable.find(({ kind }) => kind === 'date') ??
    usable.at(0);
  if (!column) {
    return (
      <>
        <h2>Trends need dates or groups</h2>
        <p>Use a table that has a column such as a year, an author or a category beside the text.</p>
        {overview.columns.map(({ name, note }) => (
          <p key={name} class="hint">
            <bdi>{name}</bdi>: {note}
          </p>
        ))}
      </>
    );
  }
  const period = periods.get(column.name);
  const choosePeriod = (value: Period | '') =>
    setPeriods(new Map(periods).set(column.name, value || undefined));
  return (
    <>
      <div class="row apart">
        <TopicHeading />
        <div class="row">
          <label class="row">
            Compare by
            <select
              value={column.name}
              onChange={(event) => (focus.column.value = event.currentTarget.value)}
            >
              {usable.map(({ name }) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          {editors && column.periods && (
            <select
              aria-label="Period"
              value={period ?? ''}
              onChange={(event) => choosePeriod(event.currentTarget.value as Period | '')}
            >
              <option value="">automatic period</option>
              {column.periods.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </select>
          )}
        </div>
      </div>
      <Loaded
        load={async () => ({ trend: await explorer.trend(column.name, period), column: column.name })}
        keys={[explorer, column.name, period]}
      >
        {(loaded) => <Charts {...loaded} />}
      </Loaded>
    </>
  );
}
