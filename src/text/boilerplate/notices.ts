// Boilerplate that is known by its form: what stands in for a missing text, and copyright notices. A notice names its
// publisher and year, so each wording may be rare while together they would make a topic.
import { BOILERPLATE } from '../lexicon.ts';
import type { TokenSink } from '../scanner.ts';

type Span = readonly [start: number, end: number];

/** Model-written. In brackets, any few words that say something is missing; without them, only set phrases. */
const PLACEHOLDER = new RegExp(
  String.raw`^\s*(?:[[<(](?:\p{L}+ ){0,3}(?:(?:no|kein\p{L}*|sin|sem|pas de|aucun\p{L}*|nessun\p{L}*|geen) (?:abstract|summary|text|content|comment|description|response|answer|subject|title|resum\p{L}*|résumé)(?: \p{L}+){0,2}|(?:not |un)available|deleted|removed|redacted|omitted|blank|empty)(?: by \p{L}+)?\.?[\]>)]` +
    String.raw`|no (?:abstract|summary|text|content|comments?|description|response|answer)(?: (?:is )?(?:available|provided|given))?` +
    String.raw`|(?:abstract |summary )?(?:not |un)available|not applicable|#?n/a|n\.a|null|nan|nil|none|keine angabe|k\. ?a|sin comentarios|sans objet` +
    String.raw`|此用户[没未]有?填写评[价论](?:内容)?|无|無|暂无|特になし|なし|없음)[.!。！]?\s*$`,
  'iu',
);
const PLACEHOLDER_LENGTH = 60;

export function isPlaceholder(text: string): boolean {
  return text.length <= PLACEHOLDER_LENGTH && PLACEHOLDER.test(text);
}

/** A notice is looked for this far from a text's end, and at its very start. */
const REACH = 1200;
const SIGN =
  /©|\([cC]\) ?[12]|(?:Crown )?Copyright|COPYRIGHT|\[copyright|This article is protected|All [rR]ights [rR]eserved|Published by|\[ABSTRACT FROM/g;
/** "(c) 2000 people" is an item of a list, and "Copyright law" a subject. */
const NOTICE_START =
  /©|\([cC]\) ?(?:19|20)\d\d[,.]? \p{Lu}|\[copyright\]|Published by (?:\p{Lu}\S* ){1,4}(?:Inc|Ltd|B\.V|GmbH|SAS)\b|This article is protected by copyright|All [rR]ights [rR]eserved|(?:(?:Crown )?Copyright|COPYRIGHT):? ?(?:©|\([cC]\)|(?:19|20)\d\d\b(?! (?!by|the)\p{Ll}+ \p{Ll}+ \p{Ll})|of [^\n]{1,200} is the property of)/uy;
/** EBSCO's, which no full stop ends. */
const CREDIT = /\[ABSTRACT FROM [A-Z]+\]/y;
/** The rest of a sentence. The full stops of B.V. and of addresses end none. */
const SENTENCE =
  /\s*[^\n]{0,400}?(?:(?<![ .]\p{Lu}|\bCo)[.。]\)?(?=\s|$)|(?=\n\n)|$)|\s*[^]{0,400}?(?:[.。](?=\s)|(?=\n\n)|$)/uy;
const LEGAL =
  /rights reserved|copyright|published|publish(?:er|ing)|licen[cs]e|open.access|creative commons|permission|on behalf of|part of springer|trading as|reprint|commercial|abstract may be|users (?:may|should)|no warranty|rechte vorbehalten|droits réservés|derechos reservados|©|\(C\)/i;
/** The publisher's name, where a notice stands before an abstract, sometimes with no space between them. */
const LEADING =
  /^(?:Copyright )?© ?(?:19|20)\d\d\b[^\n]{0,120}?(?:\b(?:B\.V|Ltd|Inc|LLC|GmbH|Authors?|Author\(s\)|IEEE)\.?(?![a-z,])|\.(?=\s?\p{Lu}))/u;
/** A longer first sentence is prose that follows a credit. */
const FIRST_SENTENCE = 250;

function matchAt(pattern: RegExp, text: string, start: number): string | undefined {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0];
}

/** Where a notice ends, if it goes on from `from` with the sentences of its kind. */
function endOfLegalSentences(text: string, from: number): number {
  let end = from;
  for (let next = matchAt(SENTENCE, text, end); next && LEGAL.test(next); next = matchAt(SENTENCE, text, end))
    end += next.length;
  return end;
}

/** Searching for a few rare letters is several times faster than running SIGN over every text. */
function mayHaveSign(text: string, from: number): boolean {
  return (
    text.includes('©', from) ||
    text.includes('(', from) ||
    text.includes('yright', from) ||
    text.includes('ghts ', from) ||
    text.includes('YRIGHT', from) ||
    text.includes('[', from) ||
    text.includes('Published', from)
  );
}

function noticeAt(text: string, start: number): Span | undefined {
  const credit = matchAt(CREDIT, text, start);
  if (credit) return [start, start + credit.length];
  if (!matchAt(NOTICE_START, text, start)) return undefined;
  const first = matchAt(SENTENCE, text, start);
  if (!first || (first.length > FIRST_SENTENCE && !first.startsWith('Copyright of'))) return undefined;
  // Within a sentence the sign is only mentioned, unless a year follows it.
  const isApart = /(?:^|[.!?。)\]"”\n])\s*$/.test(text.slice(Math.max(0, start - 10), start));
  if (!isApart && !/^(?:©|\(C\)|Copyright ©) ?(?:19|20)\d\d/.test(first)) return undefined;
  return [start, endOfLegalSentences(text, start + first.length)];
}

/** The stretches of a text that are notices or placeholders, in order. */
export function findNotices(text: string): Span[] | undefined {
  if (isPlaceholder(text)) return [[0, text.length]];
  let spans: Span[] | undefined;
  const leading = text[0] === '©' || text.startsWith('Copyright ©') ? LEADING.exec(text)?.[0] : undefined;
  if (leading) spans = [[0, endOfLegalSentences(text, leading.length)]];
  const from = Math.max(spans?.[0][1] ?? 0, text.length - REACH);
  SIGN.lastIndex = from;
  for (let sign = mayHaveSign(text, from) && SIGN.exec(text); sign; sign = SIGN.exec(text)) {
    const span = noticeAt(text, sign.index);
    if (!span) continue;
    (spans ??= []).push(span);
    SIGN.lastIndex = span[1];
  }
  // Below a title, the placeholder is the last paragraph.
  const tail = Math.max(0, text.length - PLACEHOLDER_LENGTH);
  const last = text.indexOf('\n\n', tail);
  if (last >= 0 && isPlaceholder(text.slice(last))) (spans ??= []).push([last, text.length]);
  return spans;
}

/** Passes on a text's tokens, but those within its notices as boilerplate. */
export class NoticeFilter implements TokenSink {
  /** Those of the text that is being read. */
  spans: readonly Span[] = [];
  readonly #sink: TokenSink;

  constructor(sink: TokenSink) {
    this.#sink = sink;
  }

  add(token: number, start: number, end: number, spaced?: boolean): void {
    const isNotice = this.spans.some(([from, to]) => start >= from && start < to);
    this.#sink.add(isNotice ? BOILERPLATE : token, start, end, spaced);
  }
}

const EXAMPLE_LENGTH = 60;
/** The distinct wordings that are counted. */
const MAX_WORDINGS = 1000;

/** What the notices of some texts were, for their summary. */
export class NoticeTally {
  placeholders = 0;
  /** How each starts, with the number of texts that have it. */
  readonly wordings = new Map<string, number>();

  add(text: string, spans: readonly Span[]): void {
    if (isPlaceholder(text)) this.placeholders++;
    for (const [start, end] of spans) {
      const words = text
        .slice(start, Math.min(end, start + EXAMPLE_LENGTH))
        .trim()
        .split(/\s+/);
      const wording = end - start > EXAMPLE_LENGTH ? `${words.slice(0, -1).join(' ')}…` : words.join(' ');
      const texts = this.wordings.get(wording) ?? 0;
      if (texts > 0 || this.wordings.size < MAX_WORDINGS) this.wordings.set(wording, texts + 1);
    }
  }
}
