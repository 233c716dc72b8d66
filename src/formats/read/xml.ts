import { signatureOf, type Source } from './bytes.ts';
import type { Context } from './context.ts';
import { decodeEntities, separatorOf, textOfHtml } from './html.ts';
import { parseMarkup, TextGatherer, tidy } from './markup.ts';
import { checkEncoding, textOf } from './text.ts';

const HIDDEN = new Set(['script', 'style', 'noscript', 'svg', 'nav', 'rt', 'rp']);
/** TEI's, JATS's and DocBook's marks within a line. */
const INLINE = new Set(['hi', 'emph', 'emphasis', 'italic', 'bold', 'sc', 'underline']);
const HTML_TAG = /<\/(?:p|a|b|i|em|strong|div|span|li|td|h\d)>|<(?:p|br|img)(?: [^<>]{0,2000})?\/?>/i;

/** The encoding that the file declares. One that can be read here as ASCII is not UTF-16, whatever it says. */
async function declaredEncoding(source: Source): Promise<string | undefined> {
  const label = /^<\?xml[^>]*\sencoding=["']([\w-]+)/.exec(await signatureOf(source))?.[1];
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
  const encoding = context.options.encoding ?? (await declaredEncoding(source));
  await parseMarkup(source.name, textOf(source, context, encoding), 'loose xml', gatherer);
  const text = gatherer.take();
  return HTML_TAG.test(text) ? textOfHtml(source.name, [text]) : tidy(decodeEntities(text));
}
