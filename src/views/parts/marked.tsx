import type { ComponentChildren } from 'preact';
import { topicName, useBoard } from '../board.ts';
import type { MarkedText, Share } from '../data.ts';
import { TopicChip } from './topic-chip.tsx';

/** A text's main topics. Colours go by rank within the text, since no palette tells twenty topics apart. */
export function Mixture({ shares }: { shares: readonly Share[] }) {
  if (shares.length === 0)
    return <p class="notice">The model knows none of these words, so it gives them no topics.</p>;
  return (
    <>
      <div class="mixture" aria-hidden="true">
        {shares.map(([, share], rank) => (
          <span key={rank} data-colour={rank} style={{ width: `${100 * share}%` }} />
        ))}
      </div>
      <div class="row legend">
        {shares.map((share, rank) => (
          <TopicChip key={rank} share={share} colour={rank} />
        ))}
      </div>
    </>
  );
}

export function Marked({ marked: { text, marks, shares } }: { marked: MarkedText }) {
  const board = useBoard();
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const [start, end, topic] of marks) {
    const rank = shares.findIndex(([main]) => main === topic);
    pieces.push(
      text.slice(done, start),
      <mark data-colour={rank < 0 ? undefined : rank} title={`Topic ${topic}: ${topicName(board, topic)}`}>
        {text.slice(start, (done = end))}
      </mark>,
    );
  }
  return (
    <div class="stack marked">
      <Mixture shares={shares} />
      <p class="reading" dir="auto" lang={board.overview.language}>
        {pieces}
        {text.slice(done)}
      </p>
      <p class="hint">
        Each word has the colour of its likeliest topic in this text. Words with a grey line belong to smaller
        topics, and plain words are not in the model. Point at a topic above to see only its words.
      </p>
    </div>
  );
}
