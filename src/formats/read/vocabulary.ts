import { counted } from '../../core/units.ts';
import type { Source } from './bytes.ts';
import { at, badInput, type Context } from './context.ts';
import { checkLimit } from './limits.ts';
import { baseName, distinct, extensionOf, folderOf, withoutExtension, withoutGzip } from './names.ts';
import { isBlank, linesOf } from './text.ts';

/** Where gensim, the UCI archive and lda-c keep the words of a file of counts, likeliest first. */
export function vocabularyNames(path: string): string[] {
  const [file, stem] = [baseName(withoutGzip(path)), baseName(withoutExtension(path))];
  const uci = file.includes('docword') ? [file.replace('docword', 'vocab')] : [];
  const beside = ['.vocab', '.vocab.txt', '_vocab.txt', '-vocab.txt', '.tokens', '.terms'].map(
    (ending) => stem + ending,
  );
  const names = [
    `${file}.vocab`,
    ...uci,
    ...beside,
    `vocab.${stem}.txt`,
    'vocab.txt',
    'vocabulary.txt',
    'vocab.dat',
    'vocab',
  ];
  return names.flatMap((name) => [name, `${name}.gz`]).map((name) => folderOf(path) + name);
}

export function isVocabularyName(path: string): boolean {
  return (
    /(^|[._-])vocab(ulary)?($|[._-])/i.test(baseName(path)) || /^(tokens|terms)$/.test(extensionOf(path))
  );
}

/** Every line, trimmed, up to the last that holds anything. */
export async function trimmedLines(source: Source, context: Context): Promise<string[]> {
  const all: string[] = [];
  for await (const { lines } of linesOf(source, context)) {
    for (const line of lines) all.push(line.trim());
    checkLimit('words', all.length, source.name);
  }
  return all.slice(0, all.findLastIndex(Boolean) + 1);
}

/** gensim's `Dictionary.save_as_text`: the number of documents, then `id word frequency` in any order. */
function fromDictionary(name: string, lines: readonly string[]): string[] | undefined {
  if (lines.length < 2 || !lines.every((line, i) => (i === 0 ? /^\d+$/ : /^\d+\t[^\t]+\t\d+$/).test(line)))
    return undefined;
  const words: string[] = [];
  for (const [id, word] of lines.slice(1).map((line) => line.split('\t'))) {
    checkLimit('words', Number(id), name);
    words[Number(id)] = word;
  }
  return Array.from(words, (word) => word ?? '---');
}

export async function readVocabulary(source: Source, context: Context): Promise<string[]> {
  const lines = await trimmedLines(source, context);
  const blank = lines.length === 0 ? 0 : lines.findIndex(isBlank);
  if (blank >= 0)
    throw badInput(
      at(source.name, blank + 1),
      'there is no word here. A vocabulary has one word on each line.',
    );
  const words = fromDictionary(source.name, lines) ?? lines;
  const repeats = words.length - new Set(words).size;
  if (repeats === 0) return words;
  context.note(`${source.name}: numbered ${counted(repeats, 'repeated word')}, to tell them apart.`);
  return distinct(words);
}
