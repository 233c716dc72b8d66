import type { ComponentChildren } from 'preact';
import type { Span } from '../search/fold.ts';
import type { Query } from '../search/query.ts';

interface PartProps {
  readonly text: string;
  /** A search's matches in the whole text. */
  readonly matches: readonly Span[];
  readonly from?: number;
  readonly to?: number;
}

/** A part of a text, with the matches in it set off. */
export function HighlightedPart({ text, matches, from = 0, to = text.length }: PartProps) {
  const pieces: ComponentChildren[] = [];
  let done = from;
  for (const [start, end] of matches) {
    if (end <= from || start >= to) continue;
    const begin = Math.max(start, from);
    pieces.push(text.slice(done, begin));
    done = Math.min(end, to);
    pieces.push(<b class="match">{text.slice(begin, done)}</b>);
  }
  return (
    <>
      {pieces}
      {text.slice(done, to)}
    </>
  );
}

export function Highlighted({ text, query }: { text: string; query?: Query }) {
  return <HighlightedPart text={text} matches={query?.spans(text) ?? []} />;
}
