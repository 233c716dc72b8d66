import type { Source } from './bytes.ts';
import type { Context } from './context.ts';
import { parseMarkup, type Pieces, TextGatherer, tidy } from './markup.ts';
import { textOf } from './text.ts';

const HIDDEN = 'script style template noscript svg nav select iframe xml rt rp';
const INLINE =
  'a abbr b bdi bdo big cite code del dfn em font i ins kbd mark q rb ruby s samp small span strong sub time tt u var wbr';

/** The words that a visitor reads, without scripts, styles and menus. */
export async function textOfHtml(name: string, pieces: Pieces): Promise<string> {
  const inline = new Set(INLINE.split(' '));
  const separator = (tag: string) => (inline.has(tag) ? '' : /^(br|td|th|img|sup)$/.test(tag) ? ' ' : '\n\n');
  const gatherer = new TextGatherer(name, { hidden: new Set(HIDDEN.split(' ')), separator });
  await parseMarkup(name, pieces, false, gatherer);
  return tidy(gatherer.take());
}

export function readDocument(source: Source, context: Context): Promise<string> {
  return textOfHtml(source.name, textOf(source, context));
}
