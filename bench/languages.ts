// Measures each language's stop words and splitting against tagged text:
//   node scripts/run.mjs bench/languages.ts FOLDER [--words]
// FOLDER holds Universal Dependencies files under their own names, such as de_pud-ud-test.conllu; those of one treebank
// are read together. --words also lists the function words that stay and the nouns that go.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { largest } from '../src/core/arrays.ts';
import { fit } from '../src/models/index.ts';
import { buildCorpus, createEncoder } from '../src/text/index.ts';

const FUNCTION_TAGS = ['ADP', 'AUX', 'CCONJ', 'CONJ', 'DET', 'PART', 'PRON', 'SCONJ'];
/** Bound nouns and classifiers, by the finer tags of the Korean and Vietnamese treebanks. */
const GRAMMATICAL_NOUN = /^(?:NNB|nbn|Nc)(?:\+|$)/;
/** Relations in which a noun does the work of a function word. */
const GRAMMATICAL_RELATION = /^(?:fixed|case|mark|cc|det|clf|advmod)\b/;
const SENTENCES_PER_DOCUMENT = 5;
const TOPICS = 20;
const TOP_WORDS = 10;

/** A token of the treebank. One such as "del" holds several words. */
interface Tagged {
  readonly start: number;
  readonly end: number;
  readonly tags: string[];
  isGrammatical: boolean;
}

interface Document {
  text: string;
  readonly tagged: Tagged[];
}

function addSentence(document: Document, block: string): void {
  let lastOfRange = 0;
  for (const line of block.split('\n').filter((row) => /^\d+(?:-\d+)?\t/.test(row))) {
    const [id, written, , tag, fineTag, , , relation, , misc] = line.split('\t');
    // Some treebanks spell out their brackets.
    const form = tag === 'PUNCT' ? written.replace(/^[A-Z]+$/, '/') : written;
    const [first, last] = id.split('-').map(Number);
    if (first > lastOfRange) {
      const start = document.text.length;
      document.tagged.push({ start, end: start + form.length, tags: [], isGrammatical: false });
      document.text += misc.includes('SpaceAfter=No') ? form : `${form} `;
    }
    const token = document.tagged.at(-1)!;
    if (last) lastOfRange = last;
    else token.tags.push(tag);
    if (tag === 'NOUN' && (GRAMMATICAL_NOUN.test(fineTag) || GRAMMATICAL_RELATION.test(relation)))
      token.isGrammatical = true;
  }
  document.text += '\n\n';
}

function readDocuments(paths: readonly string[]): Document[] {
  const documents: Document[] = [];
  const blocks = paths.flatMap((path) =>
    readFileSync(path, 'utf8')
      .trim()
      .split(/\r?\n\r?\n/),
  );
  blocks.forEach((block, i) => {
    if (i % SENTENCES_PER_DOCUMENT === 0) documents.push({ text: '', tagged: [] });
    addSentence(documents.at(-1)!, block);
  });
  return documents;
}

const tally = (counts: Map<string, number>, word: string) => counts.set(word, (counts.get(word) ?? 0) + 1);
const total = (counts: Map<string, number>) => [...counts.values()].reduce((all, count) => all + count, 0);
const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;
const commonest = (counts: Iterable<readonly [string, number]>) =>
  [...counts]
    .toSorted((a, b) => b[1] - a[1])
    .slice(0, 45)
    .map(([word, count]) => `${word} ${count}`)
    .join(' ');

async function measure(name: string, documents: readonly Document[], listWords: boolean): Promise<void> {
  const corpus = await buildCorpus(documents.map(({ text }) => text));
  const { vocabulary } = corpus;
  const encoder = createEncoder(corpus);
  const uses = new Uint32Array(vocabulary.length);
  const usesAsFunctionWord = new Uint32Array(vocabulary.length);
  const removedNouns = new Map<string, number>();
  // Spellings that the treebank itself tags as a function word or an adverb somewhere.
  const functionSpellings = new Set(
    documents.flatMap(({ text, tagged }) =>
      tagged
        .filter(({ tags }) => tags.every((tag) => FUNCTION_TAGS.includes(tag) || tag === 'ADV'))
        .map(({ start, end }) => text.slice(start, end).toLowerCase()),
    ),
  );
  let removedPlainNouns = 0;
  let nouns = 0;
  for (const { text, tagged } of documents) {
    const located = await encoder.locate(text);
    for (const { start, end, word } of located.filter((token) => token.word >= 0)) {
      const tags = tagged
        .filter((token) => token.start < end && token.end > start)
        .flatMap((token) => token.tags);
      uses[word]++;
      if (tags.every((tag) => FUNCTION_TAGS.includes(tag) || tag === 'PUNCT')) usesAsFunctionWord[word]++;
    }
    for (const { start, end, isGrammatical } of tagged.filter(({ tags }) => tags.includes('NOUN'))) {
      nouns++;
      const own = located.filter((token) => token.start < end && token.end > start);
      if (own.length === 0 || own.some(({ reason }) => reason !== 'stop-word')) continue;
      const spelling = text.slice(start, end).toLowerCase();
      tally(removedNouns, spelling);
      if (!isGrammatical && !functionSpellings.has(spelling)) removedPlainNouns++;
    }
  }
  const isFunctionWord = (w: number) => 2 * usesAsFunctionWord[w] > uses[w];

  const { topicWord } = await fit(corpus, {
    topics: TOPICS,
    seed: 1,
    starts: 1,
    backend: 'wasm',
    threads: 1,
  });
  const V = vocabulary.length;
  const top = Array.from({ length: TOPICS }, (_, k) => [
    ...largest(topicWord.subarray(k * V, (k + 1) * V), TOP_WORDS),
  ]).flat();
  const cells = [
    name,
    corpus.text!.languages.join(' '),
    corpus.summary!.tokens.toLocaleString('en'),
    percent(top.filter(isFunctionWord).length, top.length),
    percent(total(removedNouns), nouns),
    percent(removedPlainNouns, nouns),
  ];
  console.log(`| ${cells.join(' | ')} |`);
  if (!listWords) return;
  const counted = vocabulary.map((word, w) => [word, uses[w]] as const);
  console.log(
    `  Function words that stay: ${commonest(counted.filter((_, w) => isFunctionWord(w) && uses[w] > 3))}`,
  );
  console.log(`  Nouns that go: ${commonest([...removedNouns].filter(([, count]) => count > 1))}`);
  console.log(`  Other words: ${commonest(counted.filter((_, w) => !isFunctionWord(w)))}`);
}

const { values, positionals } = parseArgs({
  options: { words: { type: 'boolean' } },
  allowPositionals: true,
});
const treebanks = new Map<string, string[]>();
for (const file of readdirSync(positionals[0], { recursive: true, encoding: 'utf8' }).toSorted()) {
  const [name] = basename(file).split('-ud-');
  if (file.endsWith('.conllu'))
    treebanks.set(name, [...(treebanks.get(name) ?? []), join(positionals[0], file)]);
}
console.log(
  '| Treebank | Recognised as | Tokens | Function words in topics | Nouns removed | Plain nouns removed |',
);
for (const [name, paths] of treebanks) await measure(name, readDocuments(paths), values.words ?? false);
