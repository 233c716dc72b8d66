// The text of one file that is a document.
import { signatureOf, type Source } from './bytes.ts';
import { badInput, type Context, unreadable } from './context.ts';
import { loadedOnce } from './loaded-once.ts';
import { extensionOf } from './names.ts';
import { wholeText } from './text.ts';

const READERS = {
  text: async () => ({ readDocument: wholeText }),
  markdown: /* @__PURE__ */ loadedOnce(() => import('./markdown.ts')),
  html: /* @__PURE__ */ loadedOnce(() => import('./html.ts')),
  xml: /* @__PURE__ */ loadedOnce(() => import('./xml.ts')),
  pdf: () => import('./pdf.ts'),
  docx: () => import('./docx.ts'),
  /** A document that no reader here takes, such as .doc or a damaged zip. */
  foreign: async () => ({ readDocument: refuse }),
};

export type DocumentKind = keyof typeof READERS;

export function isDocumentKind(kind: string): kind is DocumentKind {
  return kind in READERS;
}

async function refuse(source: Source): Promise<string> {
  // A file that could not even be opened gives its own reason.
  await signatureOf(source);
  throw badInput(
    source.name,
    `.${extensionOf(source.name)} files are not read. Save it as .docx, PDF or plain text.`,
  );
}

/** Characters of PDF and Word text kept between passes, since extracting them is slow. */
const KEPT_LENGTH = 100_000_000;
const keptTexts = new WeakMap<Context, { texts: Map<Source, string>; length: number }>();

/** Without a kind, the file's first bytes tell Word from HTML and plain text. */
export async function documentText(source: Source, context: Context, known?: DocumentKind): Promise<string> {
  const kept = keptTexts.get(context) ?? { texts: new Map<Source, string>(), length: 0 };
  keptTexts.set(context, kept);
  if (kept.texts.has(source)) return kept.texts.get(source)!;
  const start = known ? '' : await signatureOf(source);
  const kind =
    known ?? (start.startsWith('PK') ? 'docx' : /<(?:!doctype|html)/i.test(start) ? 'html' : 'text');
  const { readDocument } = await READERS[kind]();
  const text = await readDocument(source, context).catch((cause: unknown) => {
    throw unreadable(source.name, kind === 'pdf' ? 'PDF' : kind, cause);
  });
  if ((kind === 'pdf' || kind === 'docx') && (kept.length += text.length) < KEPT_LENGTH)
    kept.texts.set(source, text);
  return text;
}
