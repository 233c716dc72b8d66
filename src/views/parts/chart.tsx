import { plot, type PlotOptions } from '@observablehq/plot';
import { useEffect, useRef, useState } from 'preact/hooks';

interface Props {
  /** What the chart shows, for those who cannot see it. */
  readonly label: string;
  readonly height: number;
  readonly options: (width: number) => PlotOptions;
  /** Called on a click, with the datum that a pointer mark or tip has found. */
  readonly onPick?: (datum: never) => void;
}

/** An Observable Plot chart as wide as its place. */
export function Chart({ label, height, options, onPick }: Props) {
  const place = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    if (place.current) observer.observe(place.current);
    return () => observer.disconnect();
  }, []);
  useEffect(() => {
    if (width === 0) return undefined;
    // A task for each chart, so that a view with several does not hold up the page.
    const timer = setTimeout(() => {
      const chart = plot({
        width,
        height,
        style: { fontSize: '12px', fontFamily: 'inherit' },
        ...options(width),
      });
      // Plot labels its groups, which have no role that could bear a label.
      for (const group of chart.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
      if (onPick) chart.addEventListener('click', () => chart.value && onPick(chart.value as never));
      // An effect is cleaned up a frame after its element has gone.
      place.current?.replaceChildren(chart);
    });
    return () => clearTimeout(timer);
  }, [width, height, options, onPick]);
  return (
    <div
      class={onPick ? 'chart pickable' : 'chart'}
      style={{ height }}
      role="img"
      aria-label={label}
      ref={place}
    />
  );
}

/** Colours of the style sheet, so that charts follow the theme. */
export const ACCENT = 'var(--accent)';
export const MUTED = 'var(--muted)';

/** Axis ticks for shares. */
export function percentTick(share: number): string {
  return `${Number((100 * share).toPrecision(3))}%`;
}
