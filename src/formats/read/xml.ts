import { type Bytes, signatureIn, type Source } from './bytes.ts';
import type { Context } from './context.ts';
import { decodeEntities, separatorOf, textOfHtml } from './html.ts';
import { parseMarkup, TextGatherer, tidy } from './markup.ts';
import { checkEncoding, textOf } from './text.ts';

const HIDDEN = new Set(['script', 'style', 'noscript', 'svg', 'nav', 'rt', 'rp']);
/** TEI's, JATS's and DocBook's marks within a line. */
const INLINE = new Set(['hi', 'emph', 'emphasis', 'italic', 'bold', 'sc', 'underline']);
const HTML_TAG = /<\/(?:p|a|b|i|em|strong|div|span|li|td|h\d)>|<(?:p|br|img)(?: [^<>]{0,2000})?\/?>/i;

/** The encoding that the file declares. One that can be read here as ASCII is not UTF-16, whatever it says. */
async function declaredEncoding(start: Bytes): Promise<string | undefined> {
  const label = /^<\?xml[^>]*\sencoding=["']([\w-]+)/.exec(signatureIn(start))?.[1];
  if (!label || /^(?:utf|us-ascii|ascii)/i.test(label)) return undefined;
  return checkEncoding(label).then(
    () => label,
    () => undefined,
  );
}

/** The text of every element, CDATA included. Feeds and exports keep HTML in there, whose tags are then left out too. */
export async function readDocument(source: Source, context: Context): Promise<string> {
  const separator = (tag: string) => (INLINE.has(tag) ? '' : separatorOf(tag));
  const gatherer = new TextGatherer(source.name, { hidden: HIDDEN, separator });
  await parseMarkup(
    source.name,
    textOf(source, context, context.options.encoding ?? declaredEncoding),
    'loose xml',
    gatherer,
  );
  const text = gatherer.take();
  return text.includes('<') && HTML_TAG.test(text)
    ? textOfHtml(source.name, [text])
    : tidy(decodeEntities(text));
}
