import { topicName, useBoard } from '../board.ts';
import type { Share } from '../data.ts';
import { percent } from '../numbers.ts';

/** A topic with its share of something. It leads to the topic. */
export function TopicChip({ share: [topic, share], colour }: { share: Share; colour?: number }) {
  const board = useBoard();
  function show(): void {
    board.focus.topic.value = topic;
    board.focus.tab.value = 'topic';
  }
  return (
    <button class="chip" data-colour={colour} onClick={show}>
      <span class="number">{topic}</span> <bdi>{topicName(board, topic)}</bdi> <b>{percent(share)}</b>
    </button>
  );
}
