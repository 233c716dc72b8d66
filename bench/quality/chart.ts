// Quality against time, as an SVG file of two panels.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { curvesOf, type Results, titleOf } from './results.ts';

const [WIDTH, HEIGHT, HEADING] = [460, 320, 64];
/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
const COLOURS = ['#0072b2', '#000000', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
const MEASURES = { perplexity: 'Held-out perplexity (lower is better)', npmi: 'NPMI (higher is better)' };

export function drawChart(results: Results): string {
  const curves = curvesOf(results);
  const names = curves.map(({ name }) => name);
  const points = curves.flatMap((curve) => curve.points.map((point) => ({ ...point, name: curve.name })));
  // Each name in the legend gets room by its length.
  const places = names.map((_, i) => 7 * names.slice(0, i).join('').length + 36 * i);
  const common = {
    document: parseHTML('<html></html>').document,
    color: { domain: names, range: COLOURS },
    symbol: { domain: names },
    style: { fontSize: '12px' },
  };
  const heading = Plot.plot({
    ...common,
    width: 2 * WIDTH,
    height: HEADING,
    margin: 16,
    x: { axis: null, type: 'identity' },
    marks: [
      Plot.text([titleOf(results.setting)], { frameAnchor: 'top-left', fontWeight: 'bold', fontSize: 14 }),
      Plot.dot(names, { x: places, dx: 20, fill: String, symbol: String, r: 4, frameAnchor: 'bottom' }),
      Plot.text(names, { x: places, dx: 30, frameAnchor: 'bottom-left', lineAnchor: 'middle' }),
    ],
  });
  const panels = Object.entries(MEASURES).map(([y, label]) =>
    Plot.plot({
      ...common,
      width: WIDTH,
      height: HEIGHT,
      marginTop: 30,
      marginLeft: 52,
      marginBottom: 42,
      inset: 10,
      grid: true,
      x: { type: 'log', label: 'Seconds', labelArrow: false, ticks: 6, tickFormat: '~g' },
      y: { label, labelArrow: false, ticks: 6 },
      marks: [
        Plot.line(points, { x: 'seconds', y, z: 'name', stroke: 'name' }),
        Plot.dot(points, { x: 'seconds', y, fill: 'name', symbol: 'name', r: 4 }),
      ],
    }),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * WIDTH} ${HEADING + HEIGHT}" color="black">`,
    '<rect width="100%" height="100%" fill="white"/>',
    heading.outerHTML,
    ...panels.map((panel, i) => `<g transform="translate(${i * WIDTH} ${HEADING})">${panel.outerHTML}</g>`),
    '</svg>\n',
  ].join('\n');
}
