import { throwIfAborted, WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import { checkOptions, withoutUndefined } from '../core/options.ts';
import { Pacer } from '../core/pacer.ts';
import type { Corpus, Documents } from '../corpus/corpus.ts';
import type { TextSettings } from '../corpus/text-settings.ts';
import { assemble } from './assemble.ts';
import { dropBoilerplate } from './boilerplate/index.ts';
import { dropDuplicates } from './duplicates.ts';
import { chooseHomographs } from './languages/choose-homographs.ts';
import { findWords } from './languages/find-words.ts';
import { detectLanguages, loadStopList } from './languages/detect.ts';
import { scriptOf } from './languages/scripts.ts';
import { importPack } from './languages/import-pack.ts';
import { hasStemmer } from './languages/stemmers.ts';
import { DEFAULT_PASSAGE_WORDS, languageCodes, TEXT_OPTIONS, type TextOptions } from './options.ts';
import { findPhrases } from './phrases.ts';
import { readTexts } from './read.ts';
import { applyRules, learntRules, loadRules } from './rules.ts';
import { Segmenter } from './segmenter.ts';
import { ownTokenizers } from './settings.ts';
import { normalise } from './spelling.ts';
import { runPaced } from './steps.ts';
import { withSummary } from './summary.ts';
import { distinctPhrases, readUserLists, unmatchedEntries } from './user-lists.ts';
import { chooseVocabulary } from './vocabulary.ts';

/** The stop lists and stemmers of the languages. Latin letters amid another script are taken for English. */
async function languageSettings(languages: readonly string[], options: TextOptions) {
  const all = languages.some((code) => scriptOf(code) === 'Latin') ? languages : [...languages, 'en'];
  const stopLists: Record<string, string[]> = {};
  if (options.builtInStopWords) for (const code of all) stopLists[code] = await loadStopList(code);
  const leading = all.filter((code) => code === all.find((other) => scriptOf(other) === scriptOf(code)));
  const stemmers = options.stem ? leading.filter(hasStemmer) : [];
  if (options.stem && stemmers.length === 0) {
    const message = say`There is no stemmer for the language "${all[0]}". Turn off ${option('stem')}.`;
    throw new WebtopicsError('invalid-option', message);
  }
  return { languages, stopLists, stemmers };
}

/**
 * Turns texts in any script into a corpus with one row for each text, or for each passage.
 *
 * @example
 * const stemmed = await buildCorpus(texts, { stem: true, stopWords: ['applause'] });
 * console.log(stemmed.vocabulary.length);
 */
export async function buildCorpus(documents: Documents, given: TextOptions = {}): Promise<Corpus> {
  const options = checkOptions('buildCorpus', TEXT_OPTIONS, given);
  const { minDocuments, maxDocumentShare, maxWords } = given;
  throwIfAborted(options.signal);
  const pacer = new Pacer(options.signal);
  const named = languageCodes(options.language);
  const { tokenizer, passages } = options;
  const passageWords = passages === true ? DEFAULT_PASSAGE_WORDS : passages || undefined;
  const cutting = {
    minLength: options.minLength,
    kanji: named !== undefined && named.includes('ja') && !named.includes('zh'),
    userWords: (options.userWords ?? []).map((word) => normalise(word).trim()).filter(Boolean),
    ...(passageWords && { passageWords }),
  };
  const tokenising = {
    ...cutting,
    tokenizer,
    segmenter: new Segmenter(cutting.userWords, importPack),
    cutPassages: true,
    dropsNotices: options.dropBoilerplate && !tokenizer,
  };
  const stream = await readTexts(documents, tokenising, pacer);
  const duplicates = options.dropDuplicates ? await runPaced(dropDuplicates(stream), pacer) : undefined;
  const boilerplate = tokenising.dropsNotices
    ? await runPaced(dropBoilerplate(stream, options.knownBoilerplate), pacer)
    : undefined;

  const languages = named ?? (await detectLanguages(stream, pacer));
  const japanese = languages.includes('ja') && !languages.includes('zh');
  const lists = await readUserLists(options, { ...tokenising, kanji: japanese }, languages, pacer);
  let text: TextSettings = {
    ...cutting,
    ...(await languageSettings(languages, options)),
    ...lists.settings,
    ownTokenizer: tokenizer !== undefined,
    ...(boilerplate && { boilerplate: boilerplate.entries }),
    ...withoutUndefined({ minDocuments, maxDocumentShare, maxWords }),
    ...(options.keepEmoji && { keepEmoji: true }),
    ...(options.dropDuplicates && { dropDuplicates: true }),
    ...(options.phrases && { findPhrases: true }),
  };
  let rules = await loadRules(text, importPack);
  const found = [
    ...(await findWords(stream, rules, pacer)),
    ...(options.phrases ? await runPaced(findPhrases(stream, rules), pacer) : []),
  ];
  text = {
    ...text,
    ...(!tokenizer && (await runPaced(chooseHomographs(stream, rules), pacer))),
    phrases: distinctPhrases([...text.phrases, ...found]),
  };
  rules = { ...rules, ...learntRules(text, rules.termOf) };

  const isKnown = (spelling: string) => stream.lexicon.find(spelling) !== undefined;
  const terms = await runPaced(applyRules(stream, rules, isKnown), pacer);
  const vocabulary = await runPaced(chooseVocabulary(stream, terms, options, rules), pacer);
  const { commonCompounds } = vocabulary;
  if (commonCompounds.length > 0) text = { ...text, commonCompounds };
  if (tokenizer) ownTokenizers.set(text, tokenizer);

  const corpus = await runPaced(assemble(stream, vocabulary.wordOf, vocabulary.words), pacer);
  const unmatched = unmatchedEntries(lists, rules, terms.terms, vocabulary.formCounts);
  return withSummary(
    { ...corpus, text, ...(duplicates && { duplicates }) },
    stream,
    vocabulary,
    {
      ...(unmatched.length > 0 && { unmatched }),
      ...(languages.length === 0 && options.builtInStopWords && { noLanguage: true }),
    },
    boilerplate,
  );
}
