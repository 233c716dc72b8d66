import { strToU8, zipSync } from 'fflate';
import { fileFrom, readInput } from '../../src/formats/read/index.ts';

export const TEXTS = [
  'The café was warm, and the bread fresh',
  'Our boat left late',
  'She said "never again" at the desk',
  'Rooms are small; staff are kind',
  '酒店的服务很好，下次还会再来',
  'A quiet night by the river',
];

export const csvOf = (rows, delimiter = ',') =>
  rows
    .map((cells) =>
      cells
        .map((cell) => (/[",;\t|\n]|^\s|^$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
        .join(delimiter),
    )
    .join('\n') + '\n';

export const filesOf = (contents) =>
  Object.entries(contents).map(([name, content]) => fileFrom(name, content));

export const zipOf = (contents) =>
  zipSync(
    Object.fromEntries(
      Object.entries(contents).map(([name, c]) => [name, typeof c === 'string' ? strToU8(c) : c]),
    ),
  );

export const docxOf = (body) =>
  zipOf({
    '[Content_Types].xml': '<Types/>',
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
  });

export const xlsxOf = (rows, parts = {}) =>
  zipOf({
    '[Content_Types].xml': '<Types/>',
    'xl/workbook.xml': '<workbook><sheets><sheet name="One" r:id="r1"/></sheets></workbook>',
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="r1" Target="worksheets/sheet1.xml"/></Relationships>',
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
    ...parts,
  });

/** Each page is its lines by their heights above the foot of the page, in points. */
export function pdfOf(pages) {
  const objects = pages.flatMap((lines, p) => {
    const content = Object.entries(lines)
      .toReversed()
      .map(([y, text]) => `BT /F 10 Tf 72 ${y} Td (${text}) Tj ET`)
      .join('\n');
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents ${4 + 2 * p} 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>`,
      `<</Length ${content.length}>>stream\n${content}\nendstream`,
    ];
  });
  const kids = pages.map((_, p) => `${3 + 2 * p} 0 R`).join(' ');
  const all = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]>>`,
    ...objects,
  ];
  return `%PDF-1.4\n${all.map((body, i) => `${i + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer\n<</Root 1 0 R>>\n%%EOF`;
}

/** Worksheets by name, each with `rows` of strings and any `merged` ranges. Its parts lie at the top of the zip. */
export function workbookOf(sheets: Record<string, { rows: string[][]; merged?: string[] }>) {
  const names = Object.keys(sheets);
  const cellOf = (text) =>
    `<c t="inlineStr"><is><t>${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></is></c>`;
  const sheetOf = ({ rows, merged = [] }: (typeof sheets)[string]) =>
    rows.map((cells) => `<row>${cells.map(cellOf).join('')}</row>`).join('') +
    merged.map((range) => `<mergeCell ref="${range}"/>`).join('');
  return zipOf({
    'workbook.xml': names.map((name, s) => `<sheet name="${name}" r:id="${s}"/>`).join(''),
    '_rels/workbook.xml.rels': names.map((_, s) => `<Relationship Id="${s}" Target="/${s}.xml"/>`).join(''),
    ...Object.fromEntries(names.map((name, s) => [`${s}.xml`, sheetOf(sheets[name])])),
  });
}

/** A file without `size` or `slice` that arrives `step` bytes at a time. */
export function trickled(name, content, step) {
  const bytes = typeof content === 'string' ? strToU8(content) : content;
  const file = {
    name,
    served: 0,
    stream() {
      let start = 0;
      return new ReadableStream({
        pull(controller) {
          if (start >= bytes.length) return controller.close();
          controller.enqueue(bytes.slice(start, (start += step)));
          file.served = Math.max(file.served, start);
        },
      });
    },
  };
  return file;
}

/** The input with its documents gathered. `files` is a list, or contents by name. */
export async function read(files, options?) {
  const input = await readInput(Array.isArray(files) ? files : filesOf(files), options);
  const rows = [];
  if (input.kind === 'texts') for await (const row of input.documents) rows.push(row);
  const [texts, ids, cells] = ['text', 'id', 'cells'].map((key) => rows.map((row) => row[key]));
  return { ...input, rows, texts, ids, cells, notes: input.notes.join('\n') };
}

/** Each document as its words' counts. */
export const bagsOf = ({ offsets, words, counts, vocabulary, ids }) =>
  ids.map((_, d) =>
    Object.fromEntries(
      [...words.subarray(offsets[d], offsets[d + 1])].map((w, i) => [vocabulary[w], counts[offsets[d] + i]]),
    ),
  );

/** The code and the message of our error, as one text to match. */
export const failure = (promise) =>
  promise.then(
    () => 'no error',
    (error) => {
      if (error.name !== 'WebtopicsError') throw error;
      return `${error.code}: ${error.message}`;
    },
  );
