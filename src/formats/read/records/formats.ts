// The formats that hold records with fields, and how each is recognised. Their parsers load when they are needed.
import type { Source } from '../bytes.ts';
import type { Context } from '../context.ts';
import type { Cell } from '../types.ts';
import { isChat } from './chat-lines.ts';

/** A record's cells by the names of their columns. */
export type Fields = ReadonlyMap<string, Cell>;

/** The one field of a record that could not be read, which says why. */
export const UNREADABLE = '';

export interface RecordParser {
  /** Batches of records, read afresh on each call. */
  readonly read: (source: Source, context: Context) => AsyncIterable<Fields[]>;
}

/** Formats of one family share their columns, and can be read together. */
export interface Family {
  /** What a record is called. */
  readonly unit: string;
  readonly columns: readonly string[];
  readonly textColumns: readonly string[];
  /** Whether records may have other fields, so that only reading them all tells the columns. */
  readonly isOpen?: true;
}

export const FAMILIES = {
  references: {
    unit: 'reference',
    columns: ['record_id', 'title', 'abstract', 'authors', 'year', 'journal', 'keywords', 'type', 'doi'],
    textColumns: ['title', 'abstract'],
    isOpen: true,
  },
  news: {
    unit: 'article',
    columns: ['title', 'text', 'date', 'publication', 'byline', 'section'],
    textColumns: ['title', 'text'],
    isOpen: true,
  },
  subtitles: { unit: 'cue', columns: ['start', 'end', 'speaker', 'text'], textColumns: ['text'] },
  chat: { unit: 'message', columns: ['date', 'sender', 'kind', 'text'], textColumns: ['text'] },
  mail: {
    unit: 'message',
    columns: ['date', 'from', 'to', 'cc', 'subject', 'text', 'message_id', 'in_reply_to'],
    textColumns: ['subject', 'text'],
  },
} satisfies Record<string, Family>;

interface RecordFormat {
  /** As its users call it. */
  readonly title: string;
  readonly family: keyof typeof FAMILIES;
  /** Whether a file that starts with this text is of the format. Its line ends are `\n`. */
  readonly recognises: (start: string) => boolean;
  readonly load: () => Promise<RecordParser>;
}

/** Databases put a few lines about themselves before the first record, but prose has more. */
const beginning = (start: string) => start.slice(0, 600);

const MAIL_FIELD =
  /^(?:to|cc|date|subject|message-id|received|mime-version|content-type|newsgroups|lines|organization):/gim;

/** A block of header fields with a sender's address. A memo has "From:" and "Subject:" too, but names no address. */
function isMessage(start: string): boolean {
  const end = start.indexOf('\n\n');
  const header = start.slice(0, end < 0 ? start.lastIndexOf('\n') : end);
  if (!/^[\w.-]+:/.test(header) || /\n(?![\w.-]+:|[ \t])/.test(header) || !/^from:/im.test(header))
    return false;
  const hasAddress = /^(?:from:.*(?:\n[ \t].*)?\w@\w|message-id:|received:|mime-version:)/im.test(header);
  return hasAddress && header.search(MAIL_FIELD) >= 0;
}

/** The line before each message of an mbox file. Prose that starts with "From" has no time and year, with a header below them. */
export const MBOX_LINE = /^From \S.{0,300}(?:\d:\d\d.{0,20} \d{4}|\d{4}.{1,8}\d:\d\d).{0,40}\r?\n>?[\w.-]+:/;

/** The line above each article of Nexis's earlier exports, and the one below each in those of Nexis Uni. */
export const NEXIS_START =
  /^[ \t]*(?:FOCUS - )?(?:\d+ (?:of|de|di|van|von|sur) \d+ DO[CK]UMENT[A-Z]{0,2}|Do[ck]ument[oi]? \d+ (?:of|de|di|van|von|sur) \d+)[ \t]*$/m;
export const NEXIS_END =
  /^[ \t]*(?:End of Document|Ende des Dokuments|Fin du document|Einde van (?:het )?document|Fin del documento)[ \t]*$/m;
const NEXIS_FIELD = /^(?:LENGTH|LÄNGE|LONGUEUR|LENGTE|LONGITUD|LUNGHEZZA|LOAD-DATE|BYLINE|HEADLINE):/im;

export const CUE_TIMES =
  /^[ \t]*((?:\d{1,4}:)?\d\d?:\d\d?(?:[.,]\d{1,3})?) *--> *((?:\d{1,4}:)?\d\d?:\d\d?(?:[.,]\d{1,3})?)/;

const tagged = () => import('./tagged.ts');
const mail = () => import('./mail.ts');

export const RECORD_FORMATS = {
  ris: {
    title: 'RIS',
    family: 'references',
    recognises: (start) => /^TY {1,2}- .{0,40}\n\n?[A-Z][A-Z\d] {1,2}-/m.test(beginning(start)),
    load: async () => (await tagged()).RIS,
  },
  medline: {
    title: 'MEDLINE',
    family: 'references',
    recognises: (start) => /^\s*PMID- ?\d+ *\n[A-Z][A-Z ]{3}- /.test(beginning(start)),
    load: async () => (await tagged()).MEDLINE,
  },
  wos: {
    title: 'Web of Science',
    family: 'references',
    recognises: (start) =>
      /^\s*(?:FN .*\nVR [\d.]+ *\n|(?:null)?PT [A-Z] *\n[A-Z][A-Z\d] \S)/.test(beginning(start)),
    load: async () => (await tagged()).WEB_OF_SCIENCE,
  },
  bibtex: {
    title: 'BibTeX',
    family: 'references',
    recognises: (start) =>
      /^\s*(?:(?:%.*|Scopus|EXPORT DATE:.*)\n\s*)*@(?:[a-z]+ ?\{[^\n,{}]*,\s*[\w-]+\s*=|(?:string|preamble|comment) ?\{)/i.test(
        start.slice(0, 4000),
      ),
    load: () => import('./bibtex.ts'),
  },
  nexis: {
    title: 'Nexis',
    family: 'news',
    recognises: (start) =>
      /DO[CK]UMENT|o[ck]ument/.test(start) &&
      NEXIS_FIELD.test(start) &&
      (NEXIS_START.test(start) || (NEXIS_END.test(start) && /^Body *$|^Load-Date:/m.test(start))),
    load: () => import('./nexis.ts'),
  },
  subtitles: {
    title: 'subtitles',
    family: 'subtitles',
    recognises: (start) =>
      /^WEBVTT(?:[ \t].*)?\n/.test(start) || CUE_TIMES.test(beginning(start).replace(/^\s*(?:\d+ *\n)?/, '')),
    load: () => import('./subtitles.ts'),
  },
  whatsapp: { title: 'WhatsApp', family: 'chat', recognises: isChat, load: () => import('./whatsapp.ts') },
  mbox: {
    title: 'mail',
    family: 'mail',
    recognises: (start) => MBOX_LINE.test(start.trimStart()),
    load: async () => (await mail()).MBOX,
  },
  eml: { title: 'mail', family: 'mail', recognises: isMessage, load: async () => (await mail()).EML },
} satisfies Record<string, RecordFormat>;

export type RecordKind = keyof typeof RECORD_FORMATS;

export function isRecordKind(kind: string): kind is RecordKind {
  return Object.hasOwn(RECORD_FORMATS, kind);
}

/** The format of a file that starts with this text, if it holds records. */
export function recordKindOf(text: string): RecordKind | undefined {
  const start = text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  return (Object.keys(RECORD_FORMATS) as RecordKind[]).find((kind) => RECORD_FORMATS[kind].recognises(start));
}
