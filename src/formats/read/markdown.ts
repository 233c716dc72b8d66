import { marked } from 'marked';
import type { Source } from './bytes.ts';
import type { Context } from './context.ts';
import { textOfHtml } from './html.ts';
import { checkLimit } from './limits.ts';
import { wholeText } from './text.ts';

const FRONT_MATTER = /^(?:--- *\n(?=[\w-]+:)[^]*?\n---|\+\+\+ *\n[^]*?\n\+\+\+)[ \t]*(?:\n|$)/;

/** A line's indentation and marks of lists and quotations, where they are long enough to matter. */
const MARGIN = /^(?:[ \t>]|[-*+] |\d+[.)] ){50,1000}/gm;

/** Each mark is a level, and so is every second space before the first. */
function depthOf(margin: string): number {
  const marks = margin.match(/[-*+>.)]/g)?.length ?? 0;
  return marks && marks + margin.search(/\S/) / 2;
}

/** The text as rendered: without front matter, marks and the targets of links. */
export async function readDocument(source: Source, context: Context): Promise<string> {
  const markdown = (await wholeText(source, context)).replace(FRONT_MATTER, '');
  for (const [margin] of markdown.matchAll(MARGIN)) checkLimit('nesting', depthOf(margin), source.name);
  return textOfHtml(source.name, [marked(markdown, { async: false })]);
}
