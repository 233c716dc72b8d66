import { largest } from '../core/arrays.ts';
import { topicName, useBoard } from './board.ts';
import type { DocumentPage } from './data.ts';
import { DocumentsView } from './documents-view.tsx';
import { percent } from './display.ts';
import { attentionFigure, sentenceTopicsFigure } from './figures/sentences.ts';
import { Mixture } from './parts/content.tsx';
import { FigureView } from './parts/figure-view.tsx';

function SentenceTopics({ marked }: { marked: DocumentPage }) {
  const { sentences = [], shares } = marked;
  const board = useBoard();
  const { meanAttention = [], language } = board.overview;
  if (sentences.length === 0 || shares.length === 0)
    return <p class="notice">There is no sentence with topics here.</p>;
  const topics = sentenceTopicsFigure(marked, (k) => topicName(board, k), language);
  const attention = attentionFigure(marked, meanAttention.length);
  const withMeans = attention.legend!.map(({ label, colour }, slot) => ({
    label: `${label}, ${percent(meanAttention[slot])}`,
    colour,
  }));
  return (
    <div class="stack">
      <Mixture marked={marked} />
      <h3>Topics, sentence by sentence</h3>
      <FigureView figure={{ ...topics, legend: [] }} saved={topics} />
      <h3>Where each sentence takes its topics from</h3>
      <FigureView figure={{ ...attention, legend: withMeans }} saved={attention} />
      <p class="hint">The figures are means over all documents. One sentence’s attention is only a hint.</p>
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
