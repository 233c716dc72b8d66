// A stem is shown as its commonest spelling, so one word can be "prices" in a model and "price" in a corpus.
import { Pacer } from '../core/pacer.ts';
import { type Aligned, indexWords, renumberWords } from '../corpus/align.ts';
import type { Corpus } from '../corpus/corpus.ts';
import { documentCount } from '../corpus/counts.ts';
import type { WordMatcher } from '../corpus/stream.ts';
import type { Encodable, TextSettings } from '../corpus/text-settings.ts';
import { importPack } from './languages/import-pack.ts';
import { endsInHangul, koreanStems } from './languages/korean.ts';
import { loadRules } from './rules.ts';
import { spell } from './spelling.ts';

async function indexTerms(vocabulary: readonly string[], text: TextSettings, pacer: Pacer) {
  const rules = await loadRules(text, importPack);
  // Other tools write a phrase as new_york or new-york, and a compound may also be written as one word.
  const termsOf = (word: string) =>
    text.ownTokenizer
      ? [rules.termOf(word)]
      : [...new Set([spell(word), spell(word).replace(/[_-]/g, ' ')])].map(rules.termOf);
  // A stop word such as "being" is not an inflection of "beings".
  const isStopWord = (word: string, term: string) =>
    !rules.sharesScript && rules.isListed(word) && !rules.keepTerms.has(term);
  const byTerm = new Map<string, number>();
  await pacer.each(vocabulary.length, 256, (start, end) => {
    for (let w = start; w < end; w++) {
      for (const term of termsOf(vocabulary[w])) if (!byTerm.has(term)) byTerm.set(term, w);
    }
  });
  return { termsOf, isStopWord, byTerm };
}

/** Finds words in a vocabulary by their spelling, else by their term under its text settings, if it has any. */
export function createMatcher({ vocabulary, text }: Encodable): WordMatcher {
  const bySpelling = indexWords(vocabulary);
  let terms: Awaited<ReturnType<typeof indexTerms>> | undefined;
  return async (words, pacer, addWord) => {
    const ids = Int32Array.from(words, (word) => bySpelling.get(word) ?? -1);
    if (text && ids.includes(-1)) terms ??= await indexTerms(vocabulary, text, pacer);
    await pacer.each(words.length, 256, (start, end) => {
      for (let w = start; w < end; w++) {
        if (ids[w] >= 0) continue;
        const own = terms?.termsOf(words[w]) ?? [];
        const byTerm = terms?.isStopWord(words[w], own[0]) ? undefined : terms?.byTerm;
        const known = own.find((term) => byTerm?.has(term));
        ids[w] = byTerm?.get(known!) ?? addWord?.(words[w]) ?? -1;
        if (!addWord) continue;
        bySpelling.set(words[w], ids[w]);
        byTerm?.set(own[0], ids[w]);
      }
    });
    return ids;
  };
}

/** Stemming a large vocabulary takes longer than inferring a small corpus, so it is done once for each model. */
const matchers = /* @__PURE__ */ new WeakMap<Encodable, WordMatcher>();

function hasSameWords({ vocabulary: a }: Encodable, { vocabulary: b }: Encodable): boolean {
  return a.length === b.length && a.every((word, w) => word === b[w]);
}

/** Each word's id in the model, or -1. Several may share one. Where neither side came from text, only spelling counts. */
export async function matchWords(
  words: Encodable,
  model: Encodable,
  pacer = new Pacer(),
): Promise<Int32Array> {
  if (hasSameWords(words, model)) return new Int32Array(words.vocabulary.length).map((_, w) => w);
  if (!model.text) {
    const text = words.text && { ...words.text, stemmers: [] };
    return createMatcher({ vocabulary: model.vocabulary, text })(words.vocabulary, pacer);
  }
  if (!matchers.has(model)) matchers.set(model, createMatcher(model));
  return matchers.get(model)!(words.vocabulary, pacer);
}

/** For each of the corpus's compounds that the model lacks, the model's ids of those parts that it has. */
async function matchParts({ vocabulary, text }: Corpus, ids: Int32Array, model: Encodable, pacer: Pacer) {
  const found = new Map<number, number[]>();
  if (!text || text.ownTokenizer) return found;
  const phrases = new Map(text.phrases.map(({ shown, words }) => [shown, words]));
  const common = new Set(model.text?.commonCompounds);
  const lacking = vocabulary.flatMap((word, w) => {
    if (ids[w] >= 0 || common.has(word)) return [];
    const parts = phrases.get(word) ?? (endsInHangul(word) ? koreanStems(word) : word.split(/[-&]/));
    return parts.length > 1 ? { w, parts, areStems: parts[0] === word } : [];
  });
  const words = [...new Set(lacking.flatMap(({ parts }) => parts))];
  const partIds = await matchWords({ vocabulary: words, text }, model, pacer);
  const index = indexWords(words);
  for (const { w, parts, areStems } of lacking) {
    const known = parts.map((part) => partIds[index.get(part)!]).filter((id) => id >= 0);
    if (known.length > 0) found.set(w, areStems ? [known[0]] : known);
  }
  return found;
}

/** The same documents over a model's vocabulary. A compound or phrase that the model lacks is tried in parts. */
export async function alignToModel(corpus: Corpus, model: Encodable, pacer = new Pacer()): Promise<Aligned> {
  if (hasSameWords(corpus, model)) return { corpus, unknownTokens: new Float32Array(documentCount(corpus)) };
  const ids = await matchWords(corpus, model, pacer);
  const parts = await matchParts(corpus, ids, model, pacer);
  return renumberWords(corpus, ids, model.vocabulary, pacer, parts.size > 0 ? parts : undefined);
}

/**
 * For counting a model's words in a corpus with all its tokens in place. `ids` has each word's id in the corpus, or -1.
 * Words of the corpus that are one to the model are merged, and those that it knows only in parts are split.
 */
export async function findModelWords(
  model: Encodable,
  corpus: Corpus,
  pacer: Pacer,
): Promise<{ ids: Int32Array; corpus: Corpus }> {
  const ids = new Int32Array(model.vocabulary.length).fill(-1);
  const matched = await matchWords(corpus, model, pacer);
  const merged = matched.map((word, w) => {
    if (word >= 0 && ids[word] < 0) ids[word] = w;
    return word < 0 ? w : ids[word];
  });
  const vocabulary = [...corpus.vocabulary];
  const parts = await matchParts(corpus, matched, model, pacer);
  for (const [w, words] of parts) {
    for (const word of words) if (ids[word] < 0) ids[word] = vocabulary.push(model.vocabulary[word]) - 1;
    parts.set(
      w,
      words.map((word) => ids[word]),
    );
    merged[w] = -1;
  }
  if (merged.every((id, w) => id === w)) return { ids, corpus };
  return { ids, corpus: (await renumberWords(corpus, merged, vocabulary, pacer, parts)).corpus };
}
