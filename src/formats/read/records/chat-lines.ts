// The line that starts a message in WhatsApp's exports, as Android and iOS write it in any locale.

/** Marks of writing direction, and byte-order marks, which the exports scatter about. */
const MARKS = /[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
/** Arabic, Persian, Devanagari and Bengali digits, each of whose zeros is in ZEROS. */
const OTHER_DIGITS = /[٠-٩۰-۹०-९০-৯]/g;
const ZEROS = [0x9e6, 0x966, 0x6f0, 0x660];

const DATE = String.raw`(\d{1,4})[./年-] ?(\d\d?)[./月-] ?(\d{1,4})[.日]?`;
const TIME = String.raw`(\d\d?)[:.](\d\d)(?:[:.](\d\d))?`;
/** Words around the time, such as "à", "p. m." and 下午. */
const WORDS = String.raw`([\p{L}\p{M}\s.,،]{0,20}?)`;
const STAMP = new RegExp(String.raw`^(\[)?${DATE}(?=\D)${WORDS}${TIME}${WORDS}(\] ?| [-–] |: )`, 'u');
const TIME_FIRST = new RegExp(String.raw`^\[(${TIME}[\p{L}\s.]{0,8}), (${DATE})\]`, 'u');
const STAMP_LENGTH = 72;
/** A notice such as `Ada changed the subject to "Plan: B"` has a colon too. */
const SENDER = /^([^:"“”„«]{1,80}?) ?:(?: |$|(?=\W))/;
const LOG_LEVEL = /\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|CRITICAL|FATAL)\b/;

export interface ChatLine {
  /** The three numbers of the date, in the order written. */
  readonly date: readonly string[];
  readonly hour: number;
  readonly minute: string;
  readonly second?: string;
  /** Such as "pm". */
  readonly words: string;
  /** None for a notice of the app. */
  readonly sender?: string;
  readonly text: string;
  /** Whether the text starts with the mark that iOS puts before its own words. */
  readonly isMarked: boolean;
}

export const withoutMarks = (text: string) => text.replace(MARKS, '');

function toAsciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  return String(code - ZEROS.find((zero) => zero <= code)!);
}

export function readChatLine(written: string): ChatLine | undefined {
  const line = withoutMarks(written).replaceAll('\u00a0', ' ');
  const start = line.slice(0, STAMP_LENGTH).replace(OTHER_DIGITS, toAsciiDigit);
  // Turning "[10:00, 1/3/2023]" round keeps its length.
  const match = STAMP.exec(start.replace(TIME_FIRST, '[$5, $1]'));
  if (!match) return undefined;
  const [stamp, bracket, first, middle, last, before, hour, minute, second, after, end] = match;
  // Android writes no seconds, where a program's log does. Old versions of iOS wrote them, and no brackets.
  if (bracket ? end[0] !== ']' : end[0] === ']' || (end === ': ') !== (second !== undefined))
    return undefined;
  const rest = line.slice(stamp.length);
  const sender = SENDER.exec(rest);
  return {
    date: [first, middle, last],
    hour: Number(hour),
    minute,
    second,
    words: before + after,
    sender: sender?.[1].replace(/^~\s/, '').trim(),
    text: rest.slice(sender?.[0].length ?? 0),
    isMarked: sender !== null && written[written.indexOf(': ', stamp.length) + 2] === '\u200e',
  };
}

/** A diary or a log has dated lines too, but not a few people who keep writing. */
export function isChat(start: string): boolean {
  const lines = start.slice(0, 20_000).trimStart().split('\n', 200);
  // A title, or the rest of a message that was cut off, may stand first.
  if (!lines.slice(0, 4).some((line) => readChatLine(line))) return false;
  const stamped = lines.map(readChatLine).filter((line) => line !== undefined);
  const senders = stamped.flatMap(({ sender }) => sender ?? []);
  const recur = senders.length < 10 || new Set(senders).size <= 0.9 * senders.length;
  const isExport = /WhatsApp|end-to-end|<\p{L}+ \p{L}+>$/mu.test(lines.join('\n'));
  if (isExport && senders.length > 0) return true;
  return (
    senders.length > 1 &&
    2 * senders.length > stamped.length &&
    recur &&
    !senders.some((name) => LOG_LEVEL.test(name))
  );
}
