import { useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import { type Figure, fileStem } from '../figures/figure.ts';
import {
  FIGURE_FORMATS,
  figureCsv,
  type FigureFormat,
  PRINT_SCALE,
  withResolution,
} from '../figures/files.ts';
import { type Drawing, drawFigure, svgText } from '../figures/svg.ts';
import { Chart } from './chart.tsx';
import { download } from './download.ts';

async function rasterise(drawing: Drawing): Promise<Uint8Array<ArrayBuffer>> {
  const { width, height } = drawing;
  const image = new Image();
  // A report's content policy lets images come only from data URLs.
  image.src = `data:image/svg+xml,${encodeURIComponent(svgText(drawing))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(Math.round(width * PRINT_SCALE), Math.round(height * PRINT_SCALE));
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return withResolution(new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()));
}

async function fileOf(figure: Figure, format: FigureFormat): Promise<Blob> {
  if (format === 'csv') return new Blob([figureCsv(figure)], { type: 'text/csv' });
  const drawing = drawFigure(figure, document);
  return format === 'svg'
    ? new Blob([svgText(drawing)], { type: 'image/svg+xml' })
    : new Blob([await rasterise(drawing)], { type: 'image/png' });
}

/** The buttons that save a figure. Alone, they serve a chart that the page draws in its own way. */
export function FigureDownloads({ figure }: { figure: Figure }) {
  const [fault, setFault] = useState('');
  async function save(format: FigureFormat): Promise<void> {
    try {
      download(`${fileStem(figure.name)}.${format}`, await fileOf(figure, format));
      setFault('');
    } catch (error) {
      setFault(`The file could not be made. ${messageOf(error)}`);
    }
  }
  return (
    <div class="downloads hint" role="group" aria-label={`Download: ${figure.title}`}>
      {fault && <span role="alert">{fault}</span>}
      Download
      {FIGURE_FORMATS.map((format) => (
        <button key={format} class="quiet" onClick={() => void save(format)}>
          {format.toUpperCase()}
        </button>
      ))}
    </div>
  );
}

interface Props {
  readonly figure: Figure;
  /** What the files show, where that differs: they have no use for a mark on the chosen topic, say. */
  readonly saved?: Figure;
  /** Called on a click, with the datum that a pointer mark or tip has found. */
  readonly onPick?: (datum: never) => void;
}

/** A figure's chart, legend and downloads. Its title and caption are left to the view. */
export function FigureView({ figure, saved = figure, onPick }: Props) {
  const { title, height, legend = [], language } = figure;
  return (
    <div class="figure-view">
      <Chart label={title} height={height} options={figure.plot} onPick={onPick} />
      {legend.length > 0 && (
        <ul class="figure-legend" aria-label="Legend">
          {legend.map(({ label, colour }, place) => (
            <li key={place} class="clipped">
              <span class="swatch" style={{ background: colour }} /> <bdi lang={language}>{label}</bdi>
            </li>
          ))}
        </ul>
      )}
      <FigureDownloads figure={saved} />
    </div>
  );
}
