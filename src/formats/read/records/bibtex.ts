// Citation.js stops at the first oddity, such as the field "funding_text 1" of Scopus's exports, and takes a file only whole.
import type { Source } from '../bytes.ts';
import { at, type Context, LineTally } from '../context.ts';
import { checkLimit } from '../limits.ts';
import { linesOf } from '../text.ts';
import type { Fields } from './formats.ts';
import { plainText } from './latex.ts';
import { addTag, referenceOf, type TagNames, type Tags } from './reference.ts';

const NAMES: TagNames = {
  record_id: ['@key'],
  title: ['title'],
  abstract: ['abstract'],
  authors: ['author'],
  year: ['year', 'date'],
  journal: ['journal', 'journaltitle', 'booktitle'],
  keywords: ['author_keywords', 'keywords'],
  type: ['@type'],
  doi: ['doi'],
  issue: ['number'],
  editors: ['editor'],
  // Zotero and Mendeley list a reference's attachments here.
  attachments: ['file'],
};
const VERBATIM = new Set(['url', 'file', 'eprint']);

const ENTRY_LINE = /^\s*@[a-z]+\s*[{(]/i;
const ENTRY = /@([a-z]+)\s*[{(]/gi;
const KEY = /([^,=}]{0,500}),/y;
const FIELD = /[\s,]*(?:%.*\n[\s,]*)*([^\s=,{}"%@][^=,{}"\n]{0,100})=\s*/y;
const BARE = /[^\s,#{})"]+/y;
const JOIN = /\s*#\s*/y;
const END = /[\s,]*(?:%.*\n[\s,]*)*[})]/y;
/** A macro stands for a name or a phrase. Macros of macros could otherwise double in length with each line. */
const MACRO_LENGTH = 10_000;

/** Reads the entries in a piece of a file. */
class EntryReader {
  /** Whether an entry was not closed, or had something that is no field. */
  isDamaged = false;
  readonly #text: string;
  readonly #macros: Map<string, string>;
  readonly #place: string;
  #position = 0;
  #length = 0;

  constructor(text: string, macros: Map<string, string>, place: string) {
    this.#text = text;
    this.#macros = macros;
    this.#place = place;
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.#text);
    if (match) this.#position = pattern.lastIndex;
    return match;
  }

  /** The text up to the brace or quote that closes the one here. */
  #delimited(): string {
    const text = this.#text;
    const closing = text[this.#position] === '"' ? '"' : '}';
    const start = this.#position + 1;
    let end = start;
    for (let depth = 0; end < text.length && (depth > 0 || text[end] !== closing); end++) {
      if (text[end] === '\\') end++;
      else if (text[end] === '{') depth++;
      else if (text[end] === '}') depth--;
    }
    this.#position = end + 1;
    return text.slice(start, end);
  }

  #value(): string {
    let value = '';
    do {
      const bare = this.#take(BARE)?.[0];
      const isDelimited = !bare && /["{]/.test(this.#text.charAt(this.#position));
      const part = isDelimited
        ? this.#delimited()
        : (this.#macros.get(bare?.toLowerCase() ?? '') ?? bare ?? '');
      checkLimit('textLength', (this.#length += part.length), this.#place);
      value += part;
    } while (this.#take(JOIN));
    return value;
  }

  *#fields(): Generator<[name: string, value: string]> {
    for (let field = this.#take(FIELD); field; field = this.#take(FIELD))
      yield [field[1].trim().toLowerCase(), this.#value()];
    if (!this.#take(END)) this.isDamaged = true;
  }

  *entries(): Generator<Fields> {
    for (let entry = this.#take(ENTRY); entry; entry = this.#take(ENTRY)) {
      const type = entry[1].toLowerCase();
      if (type === 'comment' || type === 'preamble') return;
      if (type === 'string') {
        for (const [name, value] of this.#fields()) this.#macros.set(name, value.slice(0, MACRO_LENGTH));
        continue;
      }
      const tags: Tags = new Map([
        ['@type', [type]],
        ['@key', [this.#take(KEY)?.[1] ?? '']],
      ]);
      for (const [name, written] of this.#fields()) {
        const value = VERBATIM.has(name) ? written : plainText(written);
        const isPeople = name === 'author' || name === 'editor';
        addTag(tags, name, isPeople ? value.replaceAll(' and ', '; ') : value, this.#place);
      }
      yield referenceOf(tags, NAMES);
      // What follows an entry on later lines is a comment.
      if (!/^[ \t,]*@/.test(this.#text.slice(this.#position, this.#position + 80))) return;
    }
  }
}

/** Each line that starts with an entry starts afresh, so that a missing brace costs no more than its own entry. */
export async function* read(source: Source, context: Context): AsyncGenerator<Fields[]> {
  const macros = new Map<string, string>();
  const damaged = new LineTally();
  let piece = '';
  let pieceLine = 0;

  function entriesOfPiece(): Fields[] {
    const reader = new EntryReader(piece, macros, at(source.name, pieceLine));
    const entries = [...reader.entries()];
    if (reader.isDamaged) damaged.add(pieceLine);
    return entries;
  }

  for await (const { lines, first } of linesOf(source, context)) {
    const batch: Fields[][] = [];
    lines.forEach((line, i) => {
      if (ENTRY_LINE.test(line)) {
        batch.push(entriesOfPiece());
        piece = '';
        pieceLine = first + i;
      }
      if (pieceLine > 0) piece += `${line}\n`;
    });
    checkLimit('textLength', piece.length, at(source.name, pieceLine));
    yield batch.flat();
  }
  yield entriesOfPiece();
  damaged.report(context, source.name, 'read only part of', 'damaged reference');
}
