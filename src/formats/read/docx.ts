// mammoth would unzip the file itself, whole and past our limit on expansion, and build a tree of it for the sake of its text.
import type { Source } from './bytes.ts';
import { badInput, type Context } from './context.ts';
import { parseXml, TextGatherer, tidy } from './markup.ts';
import { openZip } from './zip.ts';

const SEPARATORS = new Map(Object.entries({ p: '\n', br: ' ', cr: ' ', tab: ' ', noBreakHyphen: '\u2011' }));

/** The body, then footnotes and endnotes, with tracked changes accepted. Page headers and comments are left out. */
export async function readDocument(source: Source, context: Context): Promise<string> {
  const parts = await openZip(source, context);
  const find = (pattern: RegExp) => parts.filter((part) => pattern.test(part.name));
  const body = find(/\/word\/document\d*\.xml$/);
  if (body.length === 0) throw badInput(source.name, 'it is not a Word document. Save it again as .docx.');
  const gatherer = new TextGatherer(source.name, {
    // A text box is stored twice, the second time as a fallback; so is moved text.
    hidden: new Set(['Fallback', 'moveFrom', 'del', 'rt', 'pPr']),
    holder: 't',
    separator: (tag) => SEPARATORS.get(tag) ?? '',
  });
  for (const part of [...body, ...find(/\/word\/(foot|end)notes\.xml$/)])
    await parseXml(part, context, gatherer);
  return tidy(gatherer.take().replace(/\u2011+/g, '-'));
}
