import { decodeHTMLStrict } from 'entities/decode';
import type { Source } from './bytes.ts';
import type { Context } from './context.ts';
import { parseMarkup, type Pieces, TextGatherer, tidy } from './markup.ts';
import { textOf } from './text.ts';

const HIDDEN = 'script style template noscript svg nav select iframe xml rt rp'.split(' ');
const INLINE = new Set(
  'a abbr b bdi bdo big cite code del dfn em font i ins kbd mark q rb ruby s samp small span strong sub time tt u var wbr'.split(
    ' ',
  ),
);
const SPACED = new Set(['br', 'td', 'th', 'img', 'sup']);
const INLINE_TAG = /<\/?(?:[biu]|em|strong|su[bp]|inf|scp?|italic|bold)>/gi;
const BLOCK_TAG = /<\/?(?:p|br|h\d|jats:[a-z]+)(?: [^<>]{0,100})?\/?>/gi;

export function separatorOf(tag: string): string {
  return INLINE.has(tag) ? '' : SPACED.has(tag) ? ' ' : '\n\n';
}

export function decodeEntities(text: string): string {
  return text.includes('&') ? decodeHTMLStrict(text) : text;
}

/** For plain text with a few tags, as databases leave in abstracts. There "p<0.05" and "a<b" are no tags. */
export function withoutInlineTags(text: string): string {
  return decodeEntities(
    text.includes('<') ? text.replace(INLINE_TAG, '').replace(BLOCK_TAG, ' ').trim() : text,
  );
}

/** The words that a visitor reads, without scripts, styles, menus and any `alsoHidden` elements. */
export async function textOfHtml(
  name: string,
  pieces: Pieces,
  alsoHidden: readonly string[] = [],
): Promise<string> {
  const gatherer = new TextGatherer(name, {
    hidden: new Set([...HIDDEN, ...alsoHidden]),
    separator: separatorOf,
  });
  await parseMarkup(name, pieces, 'html', gatherer);
  return tidy(gatherer.take());
}

export function readDocument(source: Source, context: Context): Promise<string> {
  return textOfHtml(source.name, textOf(source, context));
}
