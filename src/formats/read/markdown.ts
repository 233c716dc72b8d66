import { marked } from 'marked';
import type { Source } from './bytes.ts';
import type { Context } from './context.ts';
import { textOfHtml } from './html.ts';
import { wholeText } from './text.ts';

const FRONT_MATTER = /^(?:--- *\n(?=[\w-]+:)[^]*?\n---|\+\+\+ *\n[^]*?\n\+\+\+)[ \t]*(?:\n|$)/;

/** The text as rendered: without front matter, marks and the targets of links. */
export async function readDocument(source: Source, context: Context): Promise<string> {
  const markdown = (await wholeText(source, context)).replace(FRONT_MATTER, '');
  return textOfHtml(source.name, [marked(markdown, { async: false })]);
}
