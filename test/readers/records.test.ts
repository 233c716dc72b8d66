import fc from 'fast-check';
import { afterEach, describe, expect, test } from 'vitest';
import { fileFrom, INPUT_LIMITS } from '../../src/formats/read/index.ts';
import { docxOf, failure, read, trickled, zipOf } from './support.ts';

const wrapped = (text, indent) => text.replaceAll(/(\S+ \S+ \S+) /g, `$1\n${indent}`);
const paragraphs = (...lines) => lines.join('\n\n');

/** Each writes a record of a text, in a file whose name says nothing. `textOf` is what the document should then hold. */
const WRITERS = {
  ris: {
    write: (text, i) =>
      `TY  - JOUR\nAU  - Alder, A.\nTI  - Title\nAB  - ${wrapped(text, '')}\nPY  - ${2000 + i}///\nER  - \n\n`,
  },
  medline: {
    write: (text, i) =>
      `PMID- ${i}\nFAU - Alder, A.\nDP  - ${2000 + i} May\nTI  - Title\nAB  - ${wrapped(text, '      ')}\n\n`,
  },
  wos: {
    head: 'FN Clarivate Analytics Web of Science\nVR 1.0\n',
    write: (text, i) => `PT J\nAU Alder, A.\nTI Title\nAB ${wrapped(text, '   ')}\nPY ${2000 + i}\nER\n\n`,
  },
  bibtex: {
    write: (text, i) =>
      `@article{k${i},\n author = "Alder, A.", title = {{T}itle},\n abstract = {${wrapped(text, '  ')}},\n year = ${2000 + i}\n}\n`,
  },
  nexis: {
    head: 'Download Request: all\n\n',
    write: (text, i) =>
      `   ${i + 1} of 9 DOCUMENTS\n\n  The Post\n\n  May 2, ${2000 + i} Monday\n\nTitle\n\nLENGTH: 9 words\n\n${wrapped(text, '')}\n\nLOAD-DATE: May 3, 2020\n\n  Copyright 2020 The Post\n\n`,
  },
  subtitles: {
    write: (text, i) => `${i + 1}\n00:00:0${i},000 --> 00:00:0${i},900\n<i>${wrapped(text, '')}</i>\n\n`,
    title: '',
  },
  whatsapp: {
    head: '13/03/2023, 09:59 - Messages are end-to-end encrypted.\n',
    write: (text, i) => `1${i + 3}/03/2023, 10:00 - Ada: ${text}\n`,
    title: '',
  },
  mbox: {
    write: (text) =>
      `From a@example.org Mon Jan  1 00:00:00 2001\nFrom: a@example.org\nSubject: Re: Title\n\n${text}\n\n> Earlier words\n\n`,
  },
};
const FORMATS = Object.keys(WRITERS);
const fileOf = (format, texts) => (WRITERS[format].head ?? '') + texts.map(WRITERS[format].write).join('');
const expected = (format, texts) => texts.map((text) => (WRITERS[format].title ?? 'Title\n\n') + text);
const TEXTS = ['The café was warm and the bread fresh', '酒店的服务很好'];

const words = fc.array(
  fc.constantFrom('bread', 'café', '酒店', 'from', 'er', 'a,b', '(x)', '1984', 'it’s', '😀'),
  { maxLength: 12 },
);
const texts = fc.array(
  words.map((some) => ['some', ...some].join(' ')),
  { minLength: 1, maxLength: 6 },
);
const RUNS = { seed: 1, numRuns: 25 };

describe.each(FORMATS)('%s', (format) => {
  test('any records come back, however the file is saved and cut into chunks', () =>
    fc.assert(
      fc.asyncProperty(
        texts,
        fc.constantFrom('\n', '\r\n'),
        fc.constantFrom('', '\ufeff'),
        fc.integer({ min: 20, max: 700 }),
        async (some, end, mark, step) => {
          const input = await read([
            trickled('export.txt', mark + fileOf(format, some).replaceAll('\n', end), step),
          ]);
          expect([input.format, input.texts]).toEqual([format, expected(format, some)]);
        },
      ),
      RUNS,
    ));

  test('a file that is cut or spliced gives rows or our error', () => {
    const whole = fileOf(format, TEXTS);
    const place = fc.nat(whole.length);
    return fc.assert(
      fc.asyncProperty(
        place,
        place,
        fc.constantFrom('', '{', '"', '\n', '\\', ':', '\n\n'),
        async (a, b, piece) => {
          const outcome = await failure(
            read({ 'export.txt': whole.slice(0, a) + piece + whole.slice(b) }, { format }),
          );
          expect(outcome).toMatch(/^(no error|invalid-input: export.txt)/);
        },
      ),
      RUNS,
    );
  });

  test('a zip of many files is read as one, and a file that fails keeps a row', async () => {
    const files = Object.fromEntries(
      'abcdefghij'.split('').map((name, i) => [`${i % 2}/${name}.txt`, fileOf(format, TEXTS)]),
    );
    const input = await read(
      { 'all.zip': zipOf({ ...files, 'README.md': 'About', 'photo.jpg': '\0' }) },
      { where: 'folder=1' },
    );
    expect(input.texts).toEqual(Array(5).fill(expected(format, TEXTS)).flat());
    expect(input.rows[0].metadata.file).toBe('all.zip/1/b.txt');
    if (format === 'mbox') return;
    const { rows } = await read({
      'a.txt': fileOf(format, TEXTS),
      'b.txt': Buffer.from(fileOf(format, ['a café here']), 'latin1'),
    });
    expect(rows.map(({ note }) => note)).toEqual([
      undefined,
      undefined,
      expect.stringMatching(/^b.txt, line \d+: this is not utf-8/),
    ]);
  });

  const usual = { ...INPUT_LIMITS };
  afterEach(() => void Object.assign(INPUT_LIMITS, usual));
  test('a record past the limit is refused', async () => {
    Object.assign(INPUT_LIMITS, { textLength: 50_000, messageBytes: 50_000 });
    const long = fileOf(format, ['one two three\n'.repeat(100_000).trim()]);
    expect(await failure(read({ 'export.txt': long }, { format }))).toMatch(/^too-large: export.txt/);
  });
});

test('bibliographies of different formats share their columns, and keep their other fields', async () => {
  const input = await read({
    'citation.ris':
      '1.\nTY  - JOUR\nT1  - CO<sub>2</sub> &amp; p<0.05\nKW  - a\nb\nC3  - mine\nDO  - https://doi.org/10.1000/x\nER  -\nLink: none\n',
    'b.bib': fileOf('bibtex', TEXTS.slice(1)),
    'c.ris': fileOf('medline', TEXTS.slice(1)),
    'd.ciw': fileOf('wos', TEXTS.slice(1)),
  });
  expect(input.rows[0]).toMatchObject({
    text: 'CO2 & p<0.05',
    metadata: { keywords: 'a; b', C3: 'mine', doi: '10.1000/x' },
  });
  for (const { metadata } of input.rows.slice(1))
    expect(metadata).toMatchObject({ title: 'Title', authors: 'Alder, A.', year: 2000 });
  const metadata = fileFrom('sheet.csv', 'record_id,verdict\nk0,keep');
  const chosen = await read(
    { 'b.bib': fileOf('bibtex', TEXTS) },
    { textColumn: 'abstract', idColumn: 'record_id', metadata },
  );
  expect([chosen.texts, chosen.ids, chosen.rows[0].metadata.verdict]).toEqual([TEXTS, ['k0', 'k1'], 'keep']);
});

test('BibTeX has macros, accents and comments, and a damaged entry costs no other', async () => {
  const input = await read({
    'a.bib': String.raw`% me@example.org
@string{j = "Letters"} @comment{none}
@book(a, title = "G{\"o}del's {"}\emph{na\"{\i}ve}{"} \c{c}a -- 5\% of $\alpha$", journal = j # { B}, author = {A and B}, funding_text 1={x})
@misc{b, title = {Never closed,
@misc{c, title = {Last}}`,
  });
  expect(input.rows[0]).toMatchObject({
    text: 'Gödel\'s "naïve" ça – 5% of α',
    metadata: { journal: 'Letters B', authors: 'A; B', type: 'book' },
  });
  expect(input.texts.slice(1)).toEqual(['Never closed,', 'Last']);
  expect(input.notes).toMatch(/1 damaged reference, the first at line 4/);
  const doubling = Array.from({ length: 60 }, (_, i) => `@string{m${i + 1} = m${i} # m${i}}\n`).join('');
  expect((await read({ 'a.bib': `${doubling}@misc{a, title = m60}` })).texts[0].length).toBe(10_000);
});

test('Nexis is read from Word and in German, and the speakers of a transcript are no fields', async () => {
  const body = ['ADA: Good evening.', 'BO: Hello.'];
  const uni = [
    '1. Title',
    'Client/Matter: -None-',
    'Title',
    'The Post',
    'July 1, 2019 Monday 9:20 AM GMT',
    'Copyright 2019 The Post',
    'Byline: Ada',
    'Body',
    ...body,
    'Classification',
    'Load-Date: July 2, 2019',
    'End of Document',
  ];
  const { rows } = await read({
    'a.docx': docxOf(uni.map((line) => `<w:p><w:t>${line}</w:t></w:p>`).join('')),
    'b.txt': paragraphs(
      'Dokument 1 von 1',
      'Copyright 2019 Verlag\nAll Rights Reserved\nThe Post',
      'Montag 1. Juli 2019',
      'Title',
      'AUTOR: Ada',
      'LÄNGE: 5 Wörter',
      ...body,
      'SPRACHE: GERMAN',
    ),
  });
  const article = {
    text: paragraphs('Title', ...body),
    metadata: { publication: 'The Post', date: '2019-07-01', byline: 'Ada' },
  };
  expect(rows).toMatchObject([article, article]);
});

test('WebVTT has speakers and notes, and rolling captions count once', async () => {
  const cue = (second, text) => `00:0${second}.000 --> 01:00:00.500 align:start\n${text}`;
  const talk = paragraphs(
    'WEBVTT',
    'NOTE a remark',
    `intro\n${cue(1, '<v Ada>Tea &amp; [laughs] toast</v>')}`,
    cue(2, '♪ Yes'),
    cue(3, '♪ Yes'),
  );
  expect((await read({ 'a.vtt': talk })).cells).toEqual([
    [1, 3600.5, 'Ada', 'Tea & toast'],
    [2, 3600.5, null, 'Yes'],
    [3, 3600.5, null, 'Yes'],
  ]);
  const rolling = [
    ' \nso<00:00:01.2><c> today</c>',
    'so today\n ',
    'so today\nwe bake',
    'we bake\n ',
    'we bake\nbread',
  ];
  const files = {
    'a.vtt': paragraphs('WEBVTT', ...rolling.map((text, i) => cue(i, text))),
    'b.vtt': paragraphs('WEBVTT', cue(1, 'Ada L: One'), cue(2, 'Bo: Two')),
  };
  expect((await read(files, { format: 'files' })).texts).toEqual(['so today\nwe bake\nbread', 'One\nTwo']);
});

test.each([
  ['3/14/23, 3:04\u202fPM - ', '<Media omitted>'],
  ['14.03.23, 15:04 - ', '<Medien ausgeschlossen>'],
  ['14/3/23, 3:04 p. m. - ', 'IMG-1.jpg (archivo adjunto)'],
  ['14/03/2023 à 15:04 - ', 'Ce message a été supprimé'],
  ['14-03-2023 15:04 - ', 'null'],
  ['14.3.2023 klo 15.04 - ', '<Media jätetty pois>'],
  ['2023/3/14 下午3:04 - ', '<媒体省略>'],
  ['2023. 3. 14. 오후 3:04 - ', '<미디어 생략>'],
  ['١٤\u200f/٣\u200f/٢٠٢٣، ٣:٠٤ م - ', '<تم استبعاد الوسائط>'],
  ['\u200e[14/03/2023, 15:04:00] ', '\u200eimage omitted'],
  ['[2023-03-14, 3:04:00 PM] ', '\u200e<attached: 1.jpg>'],
  ['[15:04, 14/3/2023] ', '<Mídia oculta>'],
  ['14/03/23 15:04:00: ', '<image omitted>'],
])('WhatsApp is read with the stamp %j', async (stamp, placeholder) => {
  const lines = [
    'Ada named the group "Plan: B"',
    'Ada L: Note: tea\nand toast <This message was edited>',
    `+44 7700 900123: ${placeholder}`,
  ];
  const { rows } = await read({ 'chat.txt': lines.map((line) => stamp + line).join('\n') });
  expect(rows).toMatchObject([
    { text: 'Note: tea\nand toast', metadata: { sender: 'Ada L', date: '2023-03-14T15:04:00' } },
    { text: '', metadata: { sender: '+44 7700 900123' } },
  ]);
});

test('a chat from iOS is read without its notices and the files sent in it, and doubtful dates get a note', async () => {
  const lines = ['Club: \u200eMesajlar şifrelidir', 'Ada: Tea', 'Bo: \u200eCevapsız arama'];
  const chat = lines.map((line, i) => `[02/0${i + 1}/2023, 10:00:00] ${line}`).join('\r\n');
  const input = await read({ 'chat.zip': zipOf({ '_chat.txt': chat, 'a.pdf': '%PDF-', 'b.pdf': '%PDF-' }) });
  expect([input.texts, input.rows[2].metadata.date]).toEqual([['', 'Tea', ''], '2023-02-03T10:00:00']);
  expect(input.notes).toMatch(/could have the day or the month first. They are read with the month first/);
});

test('mail is decoded, and keeps only its own words', async () => {
  const head =
    'From: Ada <a@example.org>\nDate: Mon, 2 Jan 2023 10:00:00 +0000\nSubject: Re: [list] =?UTF-8?Q?Caf=C3=A9?=\n';
  const bodies = [
    'Content-Type: text/plain; charset=windows-1252\nContent-Transfer-Encoding: quoted-printable\n\nIt=92s ti=\nme.\n-- \nAda',
    'Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>It’s time.<blockquote>Old</blockquote>\n--b\nContent-Type: image/png\n\nAAAA\n--b--',
    '\nOn Monday at 10:00, Bo <\nb@example.org> wrote:\n> Old\n\nIt’s time.',
    '\nIt’s time.\n\nFrom: Bo\nSent: Monday\n\nOld',
    '\n-----Original Message-----\nFrom: Bo\nSent: Monday\n\nIt’s time.',
  ];
  for (const extension of ['.eml', '']) {
    const files = Object.fromEntries(bodies.map((body, i) => [`inbox/m${i}${extension}`, head + body]));
    const { texts: all, rows } = await read(files, {
      metadata: fileFrom('sheet.csv', 'name,label\nm0,urgent'),
    });
    expect(all).toEqual(bodies.map(() => 'Café\n\nIt’s time.'));
    expect(rows[0]).toMatchObject({
      id: `inbox/m0${extension}`,
      metadata: { from: 'Ada <a@example.org>', date: '2023-01-02T10:00:00Z', label: 'urgent' },
    });
  }
  const box = fileOf('mbox', [
    '>From here on.\n\nFrom 10:30 we met.\nNote: none',
    'As Darwin wrote:\nit evolves.',
  ]);
  expect((await read({ Inbox: box })).texts).toEqual(
    expected('mbox', ['From here on.\n\nFrom 10:30 we met.\nNote: none', 'As Darwin wrote:\nit evolves.']),
  );
});

test.each([
  'From the start, at 10:30, it rained.\nWe went home.',
  'From: The Director\nTo: All staff\nSubject: Tea\n\nTea is at four.',
  '01/03/2023, 10:00 - Went to the shop.\n02/03/2023, 11:00 - Rain all day: stayed in.\n03/03/2023, 11:00 - Sun.',
  '[2023-03-01 10:00:00] INFO: started\n[2023-03-01 10:00:01] ERROR: stopped',
  'TY - for all the help\nwe are grateful.',
  'PT is short for physical therapy.\nAB testing came later.',
  '@ada{well}, said nobody\n@bo thanks',
  'She had read only\n1 of 3 DOCUMENTS\nand so the\nEnd of Document\ncame early.',
  'The train runs\n10:00 --> 11:30\non Sundays.',
])('prose that looks like records stays prose: %j', async (prose) => {
  expect((await read({ 'a.txt': prose })).format).toBe('lines');
  expect((await read({ 'a.txt': prose, 'b.txt': prose })).texts).toEqual([prose, prose]);
});

test('the texts of a folder are not passed over for the messages or a chat among them', async () => {
  const some = (count, name, text) => Array.from({ length: count }, (_, i) => [`${i}${name}`, text]);
  const mail = some(5, 'm.txt', 'From: a@example.org\nSubject: Boats\n\nlate again');
  const chat = some(1, 'c.txt', '13/03/2021, 10:11 - Ada: late\n13/03/2021, 10:12 - Bo: again\n');
  for (const files of [
    [...mail, ...some(3, '.txt', 'warm bread')],
    [...chat, ...some(7, '.md', 'warm bread')],
  ]) {
    const { format, ids } = await read(Object.fromEntries(files));
    expect([format, ids]).toEqual(['files', files.map(([name]) => name)]);
  }
});
