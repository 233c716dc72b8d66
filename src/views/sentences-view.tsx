import { rectY } from '@observablehq/plot';
import { largest } from '../core/arrays.ts';
import { useBoard } from './board.ts';
import type { DocumentPage, SentenceRow } from './data.ts';
import { DocumentsView } from './documents-view.tsx';
import { percent } from './display.ts';
import { Chart, percentTick } from './parts/chart.tsx';
import { Mixture } from './parts/content.tsx';

function slotName(slot: number, slots: number): string {
  if (slot === slots - 1) return 'The document';
  return slot === 0 ? 'The sentence before' : `${slot + 1} sentences back`;
}

/** The nearer the sentence, the stronger its colour; the document is grey. */
function slotColour(slot: number, slots: number): string {
  return slot === slots - 1
    ? 'var(--line)'
    : `color-mix(in srgb, var(--text) ${Math.round(90 - (65 * slot) / (slots - 1))}%, var(--surface))`;
}

const OUTLINE = { stroke: 'var(--surface)', strokeWidth: 0.5 };

interface StackProps {
  readonly label: string;
  readonly height: number;
  readonly sentences: readonly SentenceRow[];
  readonly parts: 'shares' | 'attention';
  readonly colour: (part: number) => string;
}

function StackedBars({ label, height, sentences, parts, colour }: StackProps) {
  const cells = sentences.flatMap((row) =>
    row[parts].map((y, part) => ({ x1: row.number - 0.46, x2: row.number + 0.46, y, fill: colour(part) })),
  );
  const every = Math.ceil(sentences.length / 12);
  return (
    <Chart
      label={label}
      height={height}
      options={() => ({
        marginBottom: 34,
        marginLeft: 44,
        x: {
          label: 'Sentence',
          tickFormat: 'd',
          ticks: sentences.filter((_, s) => s % every === 0).map(({ number }) => number),
        },
        y: { label: null, domain: [0, 1], ticks: 2, tickFormat: percentTick },
        color: { type: 'identity' },
        marks: [rectY(cells, { x1: 'x1', x2: 'x2', y: 'y', fill: 'fill', ...OUTLINE })],
      })}
    />
  );
}

function SentenceTopics({ marked }: { marked: DocumentPage }) {
  const { sentences = [], shares } = marked;
  const { meanAttention = [], language } = useBoard().overview;
  const slots = meanAttention.length;
  if (sentences.length === 0 || shares.length === 0)
    return <p class="notice">There is no sentence with topics here.</p>;
  return (
    <div class="stack">
      <Mixture marked={marked} />
      <h3>Topics, sentence by sentence</h3>
      <StackedBars
        label="The main topics’ shares of each sentence"
        height={190}
        sentences={sentences}
        parts="shares"
        colour={(rank) => `var(--colour-${rank})`}
      />
      <h3>Where each sentence takes its topics from</h3>
      <StackedBars
        label="Each sentence’s attention to those before it and to the document"
        height={130}
        sentences={sentences}
        parts="attention"
        colour={(slot) => slotColour(slot, slots)}
      />
      <p class="hint">
        {meanAttention.map((share, slot) => (
          <span key={slot} class="keyed">
            <span class="swatch" style={{ background: slotColour(slot, slots) }} /> {slotName(slot, slots)},{' '}
            {percent(share)}{' '}
          </span>
        ))}
        <br />
        The figures are means over all documents. One sentence’s attention is only a hint.
      </p>
      <ol class="sentences">
        {sentences.map(({ number, text, shares: own }) => {
          const [rank] = largest(own, 1);
          return (
            <li key={number} data-colour={rank}>
              <span class="hint">{number}</span>
              <span dir="auto" lang={language}>
                {text}
              </span>
              <span class="hint">
                <span class="number">{shares[rank][0]}</span> {percent(own[rank])}
              </span>
            </li>
          );
        })}
      </ol>
    </div>
  );
}

export function SentencesView() {
  return <DocumentsView Body={SentenceTopics} />;
}
