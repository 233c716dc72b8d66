// htmlparser2 does the parsing. What is ours is the choice of text and the limits on depth and length, which it has none of.
// A library that converts HTML to text builds the whole tree first, so it could neither stream a worksheet nor refuse early.
import { Parser } from 'htmlparser2';
import type { Source } from './bytes.ts';
import { badInput, type Context } from './context.ts';
import { checkLimit } from './limits.ts';
import { textOf } from './text.ts';

interface MarkupHandler {
  open?(tag: string, attributes: Record<string, string>): void;
  text?(text: string): void;
  close?(tag: string): void;
}

export type Pieces = AsyncIterable<string> | Iterable<string>;

/** Streams HTML, or XML with its tags' prefixes removed, through a handler. 'loose xml' may leave tags unclosed. */
export async function parseMarkup(
  name: string,
  pieces: Pieces,
  dialect: 'html' | 'xml' | 'loose xml',
  handler: MarkupHandler,
): Promise<void> {
  const local = (tag: string) => tag.slice(tag.indexOf(':') + 1);
  let depth = 0;
  let sinceTag = 0;
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        checkLimit('markupDepth', ++depth, name);
        sinceTag = 0;
        handler.open?.(local(tag), attributes);
      },
      ontext: (text) => handler.text?.(text),
      onclosetag(tag) {
        depth--;
        handler.close?.(local(tag));
      },
    },
    { xmlMode: dialect !== 'html' },
  );
  for await (const piece of pieces) {
    checkLimit('textLength', (sinceTag += piece.length), name);
    parser.write(piece);
  }
  if (dialect === 'xml' && depth > 0) throw badInput(name, 'its XML is cut short. Save the file again.');
  parser.end();
}

/** Parses a part of an Office file, whose encoding is not the user's to name. */
export function parseXml(part: Source, context: Context, handler: MarkupHandler): Promise<void> {
  return parseMarkup(part.name, textOf(part, context, 'utf-8'), 'xml', handler);
}

/** Where the text of a document lies among its tags. */
interface TextRules {
  /** Elements whose content a reader does not see. */
  readonly hidden: ReadonlySet<string>;
  /** The only element that holds text; by default, any. */
  readonly holder?: string;
  /** What stands at the start and the end of an element. */
  separator(tag: string): string;
}

/** Gathers the text that passes through it. */
export class TextGatherer implements MarkupHandler {
  readonly #name: string;
  readonly #rules: TextRules;
  #text = '';
  #hidden = 0;
  #tag = '';

  constructor(name: string, rules: TextRules) {
    this.#name = name;
    this.#rules = rules;
  }

  open(tag: string): void {
    this.#tag = tag;
    if (this.#rules.hidden.has(tag)) this.#hidden++;
    else if (this.#hidden === 0) this.#text += this.#rules.separator(tag);
  }

  text(text: string): void {
    if (this.#hidden > 0 || this.#tag !== (this.#rules.holder ?? this.#tag)) return;
    checkLimit('textLength', (this.#text += text).length, this.#name);
  }

  close(tag: string): void {
    this.#tag = '';
    if (this.#rules.hidden.has(tag)) this.#hidden--;
    else if (this.#hidden === 0) this.#text += this.#rules.separator(tag);
  }

  /** The text since the last call. */
  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

/** Single spaces within paragraphs, and one blank line between them. */
export function tidy(text: string): string {
  return text
    .replace(/[ \t\n]{2,}|\t/g, (gap) => (/\n[^]*\n/.test(gap) ? '\n\n' : gap.includes('\n') ? '\n' : ' '))
    .trim();
}
