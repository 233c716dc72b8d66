// unpdf is pinned at 1.7.0, the last release for Node 20: 1.8 asks for Node 22, and 1.9 and later fail here without `Iterator`.
// Its build of PDF.js is called directly, since its main entry looks for an optional package, which fails a build by webpack.
import { getDocument } from 'unpdf/pdfjs';
import { WebtopicsError } from '../../core/errors.ts';
import { allBytes, type Bytes, type Source } from './bytes.ts';
import { badInput, type Context } from './context.ts';
import { checkLimit } from './limits.ts';
import { dropRunningLines, type PageLine } from './running-heads.ts';
import { inflate } from './sources.ts';

/** A shorter stream cannot unpack to more than a few megabytes. */
const CHECKED_BYTES = 1 << 13;

function indexOf(bytes: Bytes, word: string, from: number): number {
  const first = word.charCodeAt(0);
  for (let i = bytes.indexOf(first, from); i >= 0; i = bytes.indexOf(first, i + 1)) {
    let matched = 1;
    while (bytes[i + matched] === word.charCodeAt(matched)) matched++;
    if (matched === word.length) return i;
  }
  return bytes.length;
}

/** PDF.js unpacks streams without a limit, so they are measured first. It never unpacks images for their text. */
async function checkStreams({ name, unpackLimit }: Source, bytes: Bytes): Promise<void> {
  let unpacked = 0;
  for (let start = indexOf(bytes, 'stream', 0); start < bytes.length;) {
    const end = indexOf(bytes, 'endstream', start);
    const before = String.fromCharCode(...bytes.subarray(Math.max(0, start - 500), start));
    if (end - start > CHECKED_BYTES && !/\/Subtype\s*\/Image/.test(before.split('endobj').at(-1)!)) {
      const data = bytes.subarray(start + (bytes[start + 6] === 13 ? 8 : 7), end);
      try {
        for await (const chunk of inflate([data], 'deflate'))
          unpackLimit.noteUnpacked(name, 'pdf', (unpacked += chunk.length));
      } catch (error) {
        // A stream in another encoding is PDF.js's to judge.
        if (error instanceof WebtopicsError) throw error;
      }
    }
    start = indexOf(bytes, 'stream', end + 'endstream'.length);
  }
}

/** As a share of the page's height: more than a superscript is raised. */
const LINE_HEIGHT = 0.03;

type Page = Awaited<ReturnType<Awaited<ReturnType<typeof getDocument>['promise']>['getPage']>>;

/** A page's lines, each with its end. */
async function linesOfPage(page: Page): Promise<PageLine[]> {
  const viewport = page.getViewport({ scale: 1 });
  const lines: PageLine[] = [];
  let open: PageLine | undefined;
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item)) continue;
    if (item.str !== '') {
      const [, y] = viewport.convertToViewportPoint(item.transform[4], item.transform[5]) as number[];
      const depth = y / viewport.height;
      // PDF.js marks no end between a header and the labels of a figure below it.
      const isFarOff = open !== undefined && Math.abs(depth - open.depth) > LINE_HEIGHT;
      if (isFarOff) open!.text += '\n';
      if (!open || isFarOff) lines.push((open = { text: '', depth }));
    }
    if (open) open.text += item.hasEOL ? `${item.str}\n` : item.str;
    if (item.hasEOL) open = undefined;
  }
  if (open) open.text += '\n';
  return lines;
}

/** The text of every page, with running headers only once, and words that a hyphen split across lines made whole. */
export async function readDocument(source: Source, context: Context): Promise<string> {
  const bytes = await allBytes(source);
  await checkStreams(source, bytes);
  const options = { data: bytes, verbosity: 0, isEvalSupported: false, useSystemFonts: true };
  const pdf = await getDocument(options).promise.catch((error: Error) => {
    if (error.name !== 'PasswordException') throw error;
    throw badInput(source.name, 'it is locked with a password. Save a copy without one.');
  });
  try {
    checkLimit('pdfPages', pdf.numPages, source.name);
    const pages: PageLine[][] = [];
    let length = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const lines = await linesOfPage(page);
      pages.push(lines);
      page.cleanup();
      for (const line of lines) checkLimit('textLength', (length += line.text.length), source.name);
      if (context.pacer.due) await context.pacer.pause();
    }
    dropRunningLines(pages);
    const text = pages.flatMap((lines) => lines.map((line) => line.text)).join('');
    return text.replace(/(?<=\p{L})[-\u00AD\u2010]\n(?=\p{Ll})/gu, '').trim();
  } finally {
    await pdf.loadingTask.destroy();
  }
}
