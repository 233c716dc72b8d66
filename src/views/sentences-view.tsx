import { topicName, useBoard } from './board.ts';
import type { DocumentPage } from './data.ts';
import { DocumentsView } from './documents-view.tsx';
import { percent } from './display.ts';
import { attentionFigure, sentenceTopicsFigure } from './figures/sentences.ts';
import { Mixture } from './parts/content.tsx';
import { FigureView } from './parts/figure-view.tsx';
import { Highlighted } from './parts/highlighted.tsx';
import type { Query } from './search/query.ts';

function SentenceTopics({ marked, query }: { marked: DocumentPage; query?: Query }) {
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
        {sentences.map(({ number, text, top }) => {
          const rank = shares.findIndex(([topic]) => topic === top?.[0]);
          return (
            <li key={number} data-colour={rank < 0 ? undefined : rank}>
              <span class="hint">{number}</span>
              <span dir="auto" lang={language}>
                <Highlighted text={text} query={query} />
              </span>
              {top ? (
                <span class="hint" title={topicName(board, top[0])}>
                  <span class="number">{top[0]}</span> {percent(top[1])}
                </span>
              ) : (
                <span class="hint">no topic</span>
              )}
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
