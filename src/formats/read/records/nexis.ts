// Nexis's exports, as text, HTML or Word. They are laid out for reading, and no package on npm parses them.
import { findMonths, wordsOf } from '../../../analysis/month-names.ts';
import type { Source } from '../bytes.ts';
import type { Context } from '../context.ts';
import { documentText } from '../document-text.ts';
import { decodeEntities } from '../html.ts';
import type { Cell } from '../types.ts';
import { type Fields, NEXIS_END, NEXIS_START } from './formats.ts';

/** The labels of fields under their columns. Only these count, since a transcript has "OBAMA:" in the same form. */
const LABELS = new Map(
  `title HEADLINE ÜBERSCHRIFT TITRE
  byline BYLINE AUTOR AUTEUR AUTORE
  section SECTION RUBRIK RUBRIQUE SECCIÓN SEZIONE
  length LENGTH LÄNGE LONGUEUR LENGTE LONGITUD LUNGHEZZA
  dateline DATELINE ORIGINE-DEPECHE
  highlight HIGHLIGHT ENCART
  load_date LOAD-DATE UPDATE DATE-CHARGEMENT
  language LANGUAGE SPRACHE LANGUE TAAL IDIOMA LINGUA
  publication_type PUBLICATION-TYPE TYPE-PUBLICATION
  document_type DOCUMENT-TYPE DOKUMENT-TYP
  journal_code JOURNAL-CODE ZEITUNGS-CODE CODE-REVUE
  graphic GRAPHIC GRAFIK GRAPHIQUE
  subject SUBJECT SUJET THEMA
  geographic GEOGRAPHIC LOCALISATION-GEO
  company COMPANY SOCIETE UNTERNEHMEN
  organization ORGANIZATION ORGANISATION
  person PERSON PERSONNE
  industry INDUSTRY SECTEUR-ACTIVITE BRANCHE`
    .split('\n')
    .map((line) => line.trim().split(' '))
    .flatMap(([column, ...labels]) => labels.map((label) => [label, column] as const)),
);
for (const label of 'PUB-SUBJECT TICKER COUNTRY STATE CITY SOURCE NOTES CORRECTION CORRECTION-DATE DISTRIBUTION ANCHORS GUESTS URL SERIES TYPE EDITION ACC-NO'.split(
  ' ',
))
  LABELS.set(label, label.toLowerCase().replace('-', '_'));
const LABEL = /^(\p{Lu}[\p{L}-]{1,24}):(?:\s|$)/u;
const BODY = /^(?:Body|BODY:|TEXT:|TEXTE-ARTICLE:)$/;
/** Headings of Nexis Uni below an article's body. */
const AFTER_BODY = /^(?:Graphic|Classification)$/;
const COPYRIGHT =
  /^(?:Copyright\b|©)|(?:All Rights Reserved|Alle Rechte vorbehalten|Tous droits réservés)\.?$/i;
const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)/;
/** The fields above an article start within this many paragraphs, and at most GAP others stand between two fields. */
const HEAD = 10;
const GAP = 3;

/** "March 1, 2020 Monday" or "Montag 2. März 2020" as YYYY-MM-DD. An edition's name may follow the year. */
function isoDate(text: string): string | undefined {
  const year = YEAR.exec(text);
  if (!year || year.index > 40 || text.length > 200) return undefined;
  const before = text.slice(0, year.index);
  const month = findMonths([wordsOf(before)])?.[0];
  if (!month) return undefined;
  const day = /\d\d?/.exec(before)?.[0];
  return [year[0], String(month), day ?? []]
    .flat()
    .map((part) => part.padStart(2, '0'))
    .join('-');
}

/** Nexis Uni writes "Byline:", and the earlier exports "BYLINE:". */
function columnOf(paragraph: string, inAnyCase: boolean): string | undefined {
  const label = LABEL.exec(paragraph)?.[1];
  return label && LABELS.get(inAnyCase ? label.toUpperCase() : label);
}

/** Where the body starts and ends among an article's paragraphs. */
function findBody(paragraphs: readonly string[], isUni: boolean): [start: number, end: number] {
  const isField = (p: number) => columnOf(paragraphs[p], isUni) !== undefined;
  let start = paragraphs.findIndex((paragraph) => BODY.test(paragraph)) + 1;
  if (start === 0) {
    // The fields below a very short article are not its head's.
    const isAbove = (p: number) =>
      /^(?:title|byline|section|length|dateline|highlight|source|anchors|guests)$/.test(
        columnOf(paragraphs[p], isUni) ?? '',
      );
    for (let p = 0; p < paragraphs.length && p < (start === 0 ? HEAD : start + GAP); p++)
      if (isAbove(p)) start = p + 1;
    start ||= paragraphs.slice(0, HEAD).findIndex(isoDate) + 1;
  }
  let end = paragraphs.length;
  for (let p = end - 1; p >= start && p >= end - 1 - GAP; p--)
    if (isField(p) || (p === end - 1 && paragraphs[p].length < 300 && COPYRIGHT.test(paragraphs[p]))) end = p;
  // Captions may run to many paragraphs.
  const heading = paragraphs.findIndex(
    (text, p) => p >= start && (isUni ? AFTER_BODY.test(text) : text.startsWith('GRAPHIC: ')),
  );
  return [start, heading < 0 ? end : Math.min(end, heading)];
}

/** Above an article, the publication's name may stand on the last line of its copyright notice. */
function splitNotice(paragraph: string): string[] {
  const rights = /^.*(?:All Rights Reserved|Alle Rechte vorbehalten|Tous droits réservés)\.?/is.exec(
    paragraph,
  );
  const end =
    rights?.[0].length ?? (paragraph.includes('\n') ? paragraph.lastIndexOf('\n') : paragraph.length);
  return [paragraph.slice(0, end), paragraph.slice(end).trim().split('\n').at(-1)!];
}

function articleOf(text: string, isUni: boolean): Fields {
  const paragraphs = decodeEntities(text)
    .split(/\n[^\S\n]*\n/)
    .filter((paragraph) => /\S/.test(paragraph))
    .flatMap((paragraph, p, all) =>
      !isUni && /^\s*Copyright /.test(paragraph) && isoDate(all[p + 1]?.trim() ?? '')
        ? splitNotice(paragraph.trim())
        : paragraph,
    )
    .map((paragraph) => paragraph.replaceAll(/\s{2,}|[^\S ]/g, ' ').trim())
    .filter(Boolean);
  const [start, end] = findBody(paragraphs, isUni);
  const fields = new Map<string, Cell>();
  const unlabelled: string[] = [];
  [...paragraphs.slice(0, start), ...paragraphs.slice(end)].forEach((paragraph, p) => {
    const column = columnOf(paragraph, isUni);
    if (column) fields.set(column, paragraph.slice(paragraph.indexOf(':') + 1).trim());
    else if (p < start && !BODY.test(paragraph) && !COPYRIGHT.test(paragraph)) unlabelled.push(paragraph);
  });
  // Nexis Uni has the title, the publication and the date, perhaps below a cover page. Earlier exports have the title last.
  const dated = isUni ? unlabelled.findLastIndex(isoDate) : unlabelled.findIndex(isoDate);
  const title = isUni ? unlabelled[dated - 2] : unlabelled.slice(Math.max(dated, 0) + 1).join(' ');
  const length = /\d+/.exec(String(fields.get('length')).replaceAll(/[,.]/g, ''))?.[0];
  return fields
    .set('title', fields.get('title') ?? (title || null))
    .set('publication', unlabelled[dated < 0 ? 0 : dated - 1] ?? null)
    .set('date', (dated < 0 ? isoDate(String(fields.get('load_date'))) : isoDate(unlabelled[dated])) ?? null)
    .set('length', length ? Number(length) : null)
    .set('text', paragraphs.slice(start, end).join('\n\n'));
}

export async function* read(source: Source, context: Context): AsyncGenerator<Fields[]> {
  const whole = await documentText(source, context);
  const isUni = !NEXIS_START.test(whole);
  if (isUni && !NEXIS_END.test(whole)) return;
  const articles = isUni ? whole.split(NEXIS_END) : whole.split(NEXIS_START).slice(1);
  for (const article of articles) if (/\p{L}/u.test(article)) yield [articleOf(article, isUni)];
}
