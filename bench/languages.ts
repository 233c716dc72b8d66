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
/** Korean treebanks call bound nouns such as 것 and 수 nouns, and set them apart by these finer tags. */
const BOUND_NOUN = /^(?:NNB|nbn)(?:\+|$)/;
const SENTENCES_PER_DOCUMENT = 5;
const TOPICS = 20;
const TOP_WORDS = 10;

/** A token of the treebank. One such as "del" holds several words. */
interface Tagged {
  readonly start: number;
  readonly end: number;
  readonly tags: string[];
}

interface Document {
  text: string;
  readonly tagged: Tagged[];
}

function addSentence(document: Document, block: string): void {
  let lastOfRange = 0;
  for (const line of block.split('\n').filter((row) => /^\d+(?:-\d+)?\t/.test(row))) {
    const [id, form, , tag, fineTag, , , , , misc] = line.split('\t');
    const [first, last] = id.split('-').map(Number);
    if (first > lastOfRange) {
      const start = document.text.length;
      document.tagged.push({ start, end: start + form.length, tags: [] });
      document.text += misc.includes('SpaceAfter=No') ? form : `${form} `;
    }
    if (last) lastOfRange = last;
    else document.tagged.at(-1)!.tags.push(BOUND_NOUN.test(fineTag) && tag === 'NOUN' ? 'BOUND' : tag);
  }
  document.text += '\n\n';
}

function readDocuments(paths: readonly string[]): Document[] {
  const documents: Document[] = [];
  const blocks = paths.flatMap((path) => readFileSync(path, 'utf8').trim().split(/\r?\n\r?\n/));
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
  const removedBoundNouns = new Map<string, number>();
  let nouns = 0;
  for (const { text, tagged } of documents) {
    const located = await encoder.locate(text);
    for (const { start, end, word } of located.filter((token) => token.word >= 0)) {
      const tags = tagged.filter((token) => token.start < end && token.end > start).flatMap((token) => token.tags);
      uses[word]++;
      if (tags.every((tag) => FUNCTION_TAGS.includes(tag) || tag === 'PUNCT')) usesAsFunctionWord[word]++;
    }
    for (const { start, end, tags } of tagged) {
      if (!tags.includes('NOUN') && !tags.includes('BOUND')) continue;
      nouns++;
      const own = located.filter((token) => token.start < end && token.end > start);
      if (own.length > 0 && own.every(({ reason }) => reason === 'stop-word'))
        tally(tags.includes('NOUN') ? removedNouns : removedBoundNouns, text.slice(start, end).toLowerCase());
    }
  }
  const isFunctionWord = (w: number) => 2 * usesAsFunctionWord[w] > uses[w];

  const { topicWord } = await fit(corpus, { topics: TOPICS, seed: 1, starts: 1, backend: 'wasm', threads: 1 });
  const V = vocabulary.length;
  const top = Array.from({ length: TOPICS }, (_, k) => [
    ...largest(topicWord.subarray(k * V, (k + 1) * V), TOP_WORDS),
  ]).flat();
  const bound = total(removedBoundNouns);
  const removed = total(removedNouns);
  const cells = [
    name,
    corpus.text!.languages.join(' '),
    corpus.summary!.tokens.toLocaleString('en'),
    percent(top.filter(isFunctionWord).length, top.length),
    percent(removed, nouns) + (bound > 0 ? ` (${percent(removed + bound, nouns)} with bound nouns)` : ''),
  ];
  console.log(`| ${cells.join(' | ')} |`);
  if (!listWords) return;
  const counted = vocabulary.map((word, w) => [word, uses[w]] as const);
  console.log(`  Function words that stay: ${commonest(counted.filter((_, w) => isFunctionWord(w) && uses[w] > 3))}`);
  console.log(`  Nouns that go: ${commonest([...removedNouns].filter(([, count]) => count > 1))}`);
  console.log(`  Other words: ${commonest(counted.filter((_, w) => !isFunctionWord(w)))}`);
}

const { values, positionals } = parseArgs({ options: { words: { type: 'boolean' } }, allowPositionals: true });
const treebanks = new Map<string, string[]>();
for (const file of readdirSync(positionals[0], { recursive: true, encoding: 'utf8' }).toSorted()) {
  const [name] = basename(file).split('-ud-');
  if (file.endsWith('.conllu')) treebanks.set(name, [...(treebanks.get(name) ?? []), join(positionals[0], file)]);
}
console.log('| Treebank | Recognised as | Tokens | Function words in topics | Nouns removed |');
for (const [name, paths] of treebanks) await measure(name, readDocuments(paths), values.words ?? false);
