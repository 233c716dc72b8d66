// Finds the files that hold records, whatever their names. Exports are often called .txt, and mail has no extension at all.
import { WebtopicsError } from '../../../core/errors.ts';
import { collect, type Source } from '../bytes.ts';
import type { Context } from '../context.ts';
import { documentText } from '../document-text.ts';
import { FEW_FILES } from '../sources.ts';
import { decodeLoosely } from '../text.ts';
import { isRecordKind, NEXIS_START, RECORD_FORMATS, recordKindOf, type RecordKind } from './formats.ts';

/** Nexis's cover page may list 500 titles above the first article. */
const START_BYTES = 1 << 18;

interface Candidate {
  readonly source: Source;
  /** By its name. */
  readonly kind: string;
}

async function startOf(source: Source, context: Context): Promise<string> {
  return decodeLoosely(await collect(source.name, source.chunks(), START_BYTES), context);
}

async function recognise({ source, kind }: Candidate, context: Context): Promise<RecordKind | undefined> {
  try {
    if (kind === 'docx')
      return RECORD_FORMATS.nexis.recognises(await documentText(source, context, kind)) ? 'nexis' : undefined;
    const start = await startOf(source, context);
    if (kind !== 'html' && !/^\s*<(?:!doctype|html)/i.test(start)) return recordKindOf(start);
    const text = start.replaceAll(/<[^<>]*>/g, '\n');
    return NEXIS_START.test(text) && RECORD_FORMATS.nexis.recognises(text) ? 'nexis' : undefined;
  } catch (error) {
    // The file's reader will say what is wrong with it.
    if (error instanceof WebtopicsError && error.code === 'invalid-input') return undefined;
    throw error;
  }
}

/** In a folder of mail, a message with an odd header is mail too. */
async function addOddMessages(
  files: readonly Candidate[],
  kinds: Map<Candidate, RecordKind>,
  context: Context,
) {
  if (2 * files.filter((file) => kinds.get(file) === 'eml').length <= files.length) return;
  for (const file of files.filter((each) => !kinds.has(each)))
    if (/^[\w.-]+: .*\r?\n(?:[\w.-]+:|[ \t])/.test(await startOf(file.source, context).catch(() => '')))
      kinds.set(file, 'eml');
}

/** The files that hold records, with their formats. Many files with one kind of name are all looked at only if a few do. */
export async function findRecordFiles<File extends Candidate>(
  files: readonly File[],
  context: Context,
): Promise<Map<Candidate, RecordKind>> {
  const kinds = new Map<Candidate, RecordKind>();
  const look = async (some: readonly File[]) => {
    for (const file of some) {
      const found = await recognise(file, context);
      if (found) kinds.set(file, found);
      if (context.pacer.due) await context.pacer.pause();
    }
  };
  // A file called .ris may hold MEDLINE. Messages are many, and what they are called.
  await look(files.filter(({ kind }) => isRecordKind(kind) && kind !== 'eml' && kind !== 'subtitles'));
  for (const byName of ['text', 'unknown', 'html', 'docx']) {
    const alike = files.filter(({ kind }) => kind === byName);
    const step = Math.ceil(alike.length / FEW_FILES);
    const sample = alike.filter((_, f) => f % step === 0);
    await look(sample);
    if (!sample.some((file) => kinds.has(file))) continue;
    await look(alike.filter((_, f) => f % step !== 0));
    await addOddMessages(alike, kinds, context);
  }
  return kinds;
}
