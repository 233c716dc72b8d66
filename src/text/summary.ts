import { largest, sum } from '../core/arrays.ts';
import { invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { type Message, option, say } from '../core/messages.ts';
import { counted } from '../core/units.ts';
import type { Corpus, CorpusSummary, DropReason, Removal, UnmatchedEntry } from '../corpus/corpus.ts';
import type { DroppedBoilerplate } from './boilerplate/index.ts';
import { JOINED } from './lexicon.ts';
import type { TokenStream } from './token-stream.ts';
import type { Vocabulary } from './vocabulary.ts';

const EXAMPLES = 10;

/** What each step removes, in the order in which they apply. */
const STEPS: Readonly<Record<DropReason, (summary: CorpusSummary) => string>> = {
  duplicate: () => 'in duplicate documents',
  boilerplate: () => 'boilerplate and placeholders',
  address: () => 'URLs and addresses',
  markup: () => 'HTML tags and entities',
  number: () => 'numbers',
  emoji: () => 'emoji',
  length: () => 'too short or too long',
  'stop-word': ({ languages }) => `${languageNames(languages)} stop words`.trim(),
  rare: ({ minDocuments }) => `rare words (in fewer than ${counted(minDocuments, 'document')})`,
  common: ({ maxDocuments }) => `common words (in more than ${counted(maxDocuments, 'document')})`,
  'vocabulary-limit': ({ words }) => `words beyond the commonest ${words.toLocaleString('en')}`,
};

function languageNames(codes: readonly string[]): string {
  const names = new Intl.DisplayNames('en', { type: 'language' });
  return new Intl.ListFormat('en').format(codes.map((code) => names.of(code) ?? code));
}

function removals({ lexicon }: TokenStream, { formCounts, reasons }: Vocabulary): Removal[] {
  return (Object.keys(STEPS) as DropReason[]).flatMap((reason) => {
    const forms: number[] = [];
    reasons.forEach((own, form) => own === reason && formCounts[form] > 0 && forms.push(form));
    const counts = forms.map((form) => formCounts[form]);
    const commonest = reason === 'number' ? [] : largest(counts, EXAMPLES);
    const examples = new Set(commonest.map((i) => lexicon.forms[forms[i]].spelling).filter(Boolean));
    return forms.length > 0 ? [{ reason, tokens: sum(counts), examples: [...examples] }] : [];
  });
}

/** The corpus with its summary; or, if it has no word, an error that names the step which took the last. */
export function withSummary(
  corpus: Corpus,
  stream: TokenStream,
  vocabulary: Vocabulary,
  notes: Pick<CorpusSummary, 'unmatched' | 'noLanguage'>,
  boilerplate?: DroppedBoilerplate,
): Corpus {
  const { offsets, text } = corpus;
  const phrases = new Set(text?.phrases.map(({ shown }) => shown));
  const summary: CorpusSummary = {
    texts: stream.texts,
    documents: offsets.length - 1,
    emptyDocuments: offsets.reduce((empty, end, d) => empty + Number(d > 0 && end === offsets[d - 1]), 0),
    duplicateDocuments: corpus.duplicates?.length ?? 0,
    languages: text?.languages ?? [],
    tokens: stream.tokens.length,
    keptTokens: corpus.sequence?.tokens.length ?? 0,
    joinedTokens: vocabulary.formCounts[JOINED],
    words: corpus.vocabulary.length,
    phrases: corpus.vocabulary.filter((word) => phrases.has(word)),
    removed: removals(stream, vocabulary).map((removal) =>
      removal.reason === 'boilerplate' ? { ...removal, examples: boilerplate!.examples } : removal,
    ),
    ...(boilerplate?.placeholders && { placeholders: boilerplate.placeholders }),
    minDocuments: vocabulary.minDocuments,
    maxDocuments: vocabulary.maxDocuments,
    ...notes,
  };
  if (summary.words > 0) return { ...corpus, summary };
  throw new WebtopicsError('empty-corpus', emptyCorpusMessage(summary, text));
}

/** Names only the lists that are in use. Tokens, which have no text settings, have only the user's. */
function keepingStopWords(text: Corpus['text']): Message {
  const own = say`list fewer words in ${option('stopWords')}`;
  if (!text || Object.keys(text.stopLists).length === 0) return own;
  const builtIn = say`use ${option('builtInStopWords', false)}`;
  return text.stopWords.length > 0 ? say`${builtIn} and ${own}` : builtIn;
}

function emptyCorpusMessage(summary: CorpusSummary, text: Corpus['text']): Message {
  if (summary.texts === 0) return say`There are no documents. Give at least one.`;
  const checkInput = say`Check that the right column or files were read. To cut the text your own way, give ${option('tokenizer')}.`;
  const last = summary.removed.at(-1);
  if (!last) return say`No words were found in ${counted(summary.texts, 'document')}. ${checkInput}`;
  const remedies: Partial<Record<DropReason, Message>> = {
    duplicate: say`Turn off ${option('dropDuplicates')}.`,
    boilerplate: say`Check the input. To keep them, use ${option('dropBoilerplate', false)}.`,
    emoji: say`Turn on ${option('keepEmoji')}.`,
    length: say`Lower ${option('minLength')}. ${checkInput}`,
    'stop-word': say`Check the input. To keep them, ${keepingStopWords(text)}.`,
    rare: say`Lower ${option('minDocuments')}.`,
    common: say`Raise ${option('maxDocumentShare')}.`,
    'vocabulary-limit': say`Raise ${option('maxWords')}.`,
  };
  const tokens = `${last.tokens === summary.tokens ? 'all' : 'the last'} ${counted(last.tokens, 'token')}`;
  return say`No words are left: ${tokens} went as ${STEPS[last.reason](summary)}. ${remedies[last.reason] ?? checkInput}`;
}

function listed(words: readonly string[]): string {
  return words.length > 0 ? `: ${words.slice(0, 6).join(', ')}` : '';
}

const NO_LANGUAGE =
  'No language was recognised, so only English stop words were removed. If the texts are prose, name their language, or add its function words to the words to remove.';

const ENTRY_NAMES: Readonly<Record<UnmatchedEntry['option'], string>> = {
  stopWords: 'words to remove',
  keepWords: 'words to keep',
  joinPhrases: 'phrases to join',
  userWords: 'words not to split',
};

function describeUnmatched({ unmatched = [] }: CorpusSummary): string[] {
  return Object.entries(ENTRY_NAMES).flatMap(([name, kind]) => {
    const entries = unmatched.filter((own) => own.option === name).map(({ entry }) => `"${entry.trim()}"`);
    if (entries.length === 0) return [];
    const mayBeList = name !== 'joinPhrases' && entries.some((entry) => /\s/.test(entry));
    const advice = mayBeList ? ' An entry with spaces is one phrase: put commas between separate words.' : '';
    return `No text has ${entries.length.toLocaleString('en')} of your ${kind}${listed(entries)}.${advice}`;
  });
}

/**
 * What was read, removed and kept as a corpus was built, in short lines of English.
 *
 * @example
 * console.log(describeSummary(corpus.summary).join('\n'));
 */
export function describeSummary(summary: CorpusSummary): string[] {
  if (summary?.removed === undefined) throw invalidOption(['The argument'], "a corpus's summary", summary);
  const { texts, documents, tokens, phrases, duplicateDocuments, emptyDocuments } = summary;
  const share = (count: number) =>
    count < tokens / 1000 ? 'under 0.1%' : `${((100 * count) / tokens).toFixed(1)}%`;
  const read =
    documents === texts
      ? counted(texts, 'document')
      : `${counted(texts, 'text')}, cut into ${counted(documents, 'passage')},`;
  const lines = [`Read ${read} with ${counted(tokens, 'token')}.`];
  if (duplicateDocuments > 0) lines.push(`Emptied ${counted(duplicateDocuments, 'duplicate document')}.`);
  if (summary.placeholders)
    lines.push(`Emptied ${counted(summary.placeholders, 'text')} holding only a placeholder.`);
  if (phrases.length > 0) lines.push(`Joined ${counted(phrases.length, 'phrase')}${listed(phrases)}.`);
  for (const { reason, tokens: count, examples } of summary.removed) {
    lines.push(
      `Removed ${counted(count, 'token')} (${share(count)}), ${STEPS[reason](summary)}${listed(reason === 'boilerplate' ? examples.map((start) => `"${start}"`) : examples)}.`,
    );
  }
  lines.push(`Kept ${counted(summary.keptTokens, 'token')} of ${counted(summary.words, 'distinct word')}.`);
  if (emptyDocuments > 0)
    lines.push(
      `${counted(emptyDocuments, 'document')} ${emptyDocuments === 1 ? 'has' : 'have'} no word left.`,
    );
  if (summary.noLanguage) lines.push(NO_LANGUAGE);
  return [...lines, ...describeUnmatched(summary)];
}
