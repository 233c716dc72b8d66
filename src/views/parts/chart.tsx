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

function listenForPicks(chart: ReturnType<typeof plot>, onPick: NonNullable<Props['onPick']>): void {
  // On a press Plot would pin its tip, and then spend the next click on letting it go.
  chart.addEventListener('pointerdown', (event) => event.stopImmediatePropagation(), true);
  chart.addEventListener('click', (event) => {
    // Plot finds the datum a frame after the pointer moves. A tap, or a click on a redrawn chart, comes before that.
    const { clientX, clientY } = event as MouseEvent;
    chart.dispatchEvent(new PointerEvent('pointermove', { clientX, clientY }));
    requestAnimationFrame(() => chart.value && onPick(chart.value as never));
  });
}

/** An Observable Plot chart as wide as its container. Any but a thumbnail is shown through `<FigureView>`. */
export function Chart({ label, height, options, onPick }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    if (container.current) observer.observe(container.current);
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
      // The container speaks for the chart. Plot labels groups that have no role, also as it redraws its tip.
      chart.setAttribute('aria-hidden', 'true');
      if (onPick) listenForPicks(chart, onPick);
      // The element may be gone: effects are cleaned up a frame after it is removed.
      container.current?.replaceChildren(chart);
    });
    return () => clearTimeout(timer);
  }, [width, height, options, onPick]);
  return (
    <div
      class={onPick ? 'chart pickable' : 'chart'}
      style={{ height }}
      role="img"
      aria-label={label}
      ref={container}
    />
  );
}

export { ACCENT, MUTED } from '../figures/colours.ts';
export { percentTick } from '../figures/figure.ts';
