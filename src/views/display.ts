import { largest } from '../core/arrays.ts';
import type { DocumentCard, DocumentList, WordBar } from './data.ts';

export function percent(share: number): string {
  return share > 0 && share < 0.0005 ? '<0.1%' : `${(100 * share).toFixed(share < 0.0995 ? 1 : 0)}%`;
}

/** Rounds to keep a report small. It leaves more digits than any view shows. */
export function brief(value: number, digits = 4): number {
  return Number(value.toPrecision(digits));
}

const SHOWN_WORDS = 20;
/** The slider's positions between relevance 0 and 1. */
export const RELEVANCE_STEPS = 20;

/** The first words in the order of `topWords` at this relevance. */
export function rankWords<Bar extends Pick<WordBar, 'weight' | 'overall'>>(
  bars: readonly Bar[],
  relevance: number,
): Bar[] {
  const scores = bars.map(({ weight, overall }) => weight / overall ** (1 - relevance));
  return largest(scores, SHOWN_WORDS).map((i) => bars[i]);
}

/** Cuts a text at these UTF-16 positions, each moved back if it would split a character. */
export function sliceText(text: string, start: number, end: number): string {
  const whole = (at: number) => (at > 0 && (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  return text.slice(whole(start), whole(end));
}

export const EXCERPT_LENGTH = 320;

/** About `length` characters on one line, from a little before position `at`. */
export function excerpt(text: string, length: number, at = 0): string {
  // A narrow card shows only the first hundred characters or so.
  const lead = Math.round(length / 8);
  const start = at <= lead ? 0 : at - lead + text.slice(at - lead, at).search(/\s/) + 1;
  const part = sliceText(text, start, start + length)
    .replaceAll(/\s+/g, ' ')
    .trim();
  return `${start > 0 ? '…' : ''}${part}${start + length < text.length ? '…' : ''}`;
}

/** The first `count` cards, and whether there are more. */
export function firstCards(cards: readonly DocumentCard[], count: number): DocumentList {
  return { cards: cards.slice(0, count), more: cards.length > count };
}
