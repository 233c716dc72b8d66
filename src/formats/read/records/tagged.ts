// RIS, MEDLINE and Web of Science all have a tag and its value on a line. Citation.js reads only the first, and not as a stream.
import type { Source } from '../bytes.ts';
import { at, type Context } from '../context.ts';
import { checkLimit } from '../limits.ts';
import { isBlank, linesOf } from '../text.ts';
import type { Fields, RecordParser } from './formats.ts';
import { addTag, referenceOf, type TagNames, type Tags } from './reference.ts';

interface Dialect {
  /** Matches the tag at the start of a line, and what parts it from its value. */
  readonly tag: RegExp;
  /** The tag that starts a record. Lines before it, and after `ER`, are not the record's. */
  readonly first: string;
  /** Tags whose every line is an item. The lines of any other are one wrapped value. */
  readonly lists: readonly string[];
  readonly names: TagNames;
}

function parserOf({ tag: pattern, first: firstTag, lists, names }: Dialect): RecordParser {
  async function* read(source: Source, context: Context): AsyncGenerator<Fields[]> {
    let tags: Tags | undefined;
    let lastTag = '';
    let length = 0;
    for await (const { lines, first } of linesOf(source, context)) {
      const batch: Fields[] = [];
      for (const written of lines) {
        // Files that were joined end to end keep their byte-order marks.
        const line = written[0] === '\ufeff' ? written.slice(1) : written;
        const match = pattern.exec(line);
        const tag = match?.[1].trimEnd();
        if (tag === firstTag || tag === 'ER') {
          if (tags) batch.push(referenceOf(tags, names));
          tags = tag === firstTag ? new Map() : undefined;
          length = 0;
        }
        if (!tags || isBlank(line)) continue;
        length += line.length;
        const value = line.slice(match?.[0].length ?? 0).trim();
        lastTag = tag ?? lastTag;
        if (tag || lists.includes(lastTag)) addTag(tags, lastTag, value, source.name);
        else tags.get(lastTag)!.push(`${tags.get(lastTag)!.pop()} ${value}`);
      }
      checkLimit('textLength', length, at(source.name, first));
      yield batch;
    }
    if (tags) yield [referenceOf(tags, names)];
  }
  return { read };
}

export const RIS = parserOf({
  tag: /^([A-Z][A-Z\d])\s{1,2}[-–—](?:\s|$)/,
  first: 'TY',
  lists: ['KW', 'AU', 'A1'],
  names: {
    record_id: ['ID', 'AN'],
    title: ['TI', 'T1', 'CT', 'BT', 'ST'],
    abstract: ['AB', 'N2'],
    authors: ['AU', 'A1'],
    year: ['PY', 'Y1', 'DA'],
    journal: ['JF', 'T2', 'JO', 'JA', 'J2'],
    keywords: ['KW'],
    type: ['TY'],
    doi: ['DO'],
    language: ['LA'],
    publisher: ['PB'],
    volume: ['VL'],
    issue: ['IS'],
    editors: ['A2', 'ED'],
    addresses: ['AD'],
    notes: ['N1'],
    url: ['UR'],
  },
});

export const MEDLINE = parserOf({
  tag: /^([A-Z][A-Z\d\s]{3})[-–—](?:\s|$)/,
  first: 'PMID',
  lists: [],
  names: {
    record_id: ['PMID'],
    title: ['TI', 'BTI', 'TT'],
    abstract: ['AB', 'OAB'],
    authors: ['FAU', 'AU', 'CN'],
    year: ['DP'],
    journal: ['JT', 'TA'],
    keywords: ['OT'],
    type: ['PT'],
    doi: ['AID', 'LID'],
    language: ['LA'],
    volume: ['VI'],
    issue: ['IP'],
    pages: ['PG'],
    subjects: ['MH'],
    addresses: ['AD'],
  },
});

export const WEB_OF_SCIENCE = parserOf({
  // Some exports start with the word "null".
  tag: /^(?:null)?([A-Z][A-Z\d])(?:\s|$)/,
  first: 'PT',
  lists: ['AU', 'AF', 'BA', 'BF', 'BE', 'CA', 'GP', 'C1', 'CR'],
  names: {
    record_id: ['UT'],
    title: ['TI'],
    abstract: ['AB'],
    authors: ['AF', 'AU'],
    year: ['PY', 'EA'],
    journal: ['SO'],
    keywords: ['DE'],
    type: ['DT', 'PT'],
    doi: ['DI'],
    language: ['LA'],
    publisher: ['PU'],
    volume: ['VL'],
    issue: ['IS'],
    subjects: ['WC'],
    times_cited: ['TC'],
    addresses: ['C1'],
    email: ['EM'],
    references: ['CR'],
  },
});
