import { invalidOption } from '../core/checks.ts';
import { throwIfAborted, WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import { Pacer } from '../core/pacer.ts';
import { type Aligned, indexWords } from '../corpus/align.ts';
import type { Documents, DropReason } from '../corpus/corpus.ts';
import type { Encodable, TextSettings, Tokenizer } from '../corpus/text-settings.ts';
import { assemble } from './assemble.ts';
import { dropSentences } from './boilerplate/sentences.ts';
import { splitUnknown } from './compounds.ts';
import { englishStopWords } from './languages/english.ts';
import { importPack } from './languages/import-pack.ts';
import type { PackSource } from './languages/pack.ts';
import { JOINED } from './lexicon.ts';
import { isPhrase, readTexts, tokeniseEntries, type Tokenising } from './read.ts';
import { dropKoreanEndings, lowerTurkishI } from './respell.ts';
import { applyRules, loadRules, type Rules } from './rules.ts';
import { Segmenter } from './segmenter.ts';
import { DEFAULT_MIN_LENGTH, ownTokenizers } from './settings.ts';
import { spell } from './spelling.ts';
import { eachItem, eachRow, runPaced } from './steps.ts';
import { FORM_BITS } from './token-bits.ts';
import type { CuttingOptions } from './token-stream.ts';

/** The options of `createEncoder`. */
export interface EncoderOptions {
  /** The tokeniser that the model's corpus was built with, if it was the user's own and the model was loaded. */
  readonly tokenizer?: Tokenizer;
}

/** The options of one call to an encoder. */
export interface EncodeOptions {
  /** true cuts long texts as the training texts were cut, if they were. */
  readonly passages?: boolean;
  readonly signal?: AbortSignal;
}

/** A token, with its place in the text. */
export interface LocatedToken {
  /** In UTF-16 units of the text as it was given. A phrase is one token. */
  readonly start: number;
  readonly end: number;
  /** Its place in the vocabulary, or -1. */
  readonly word: number;
  /** Why `word` is -1. A word that was pruned from the training text is 'unknown'. */
  readonly reason?: DropReason | 'unknown';
}

/** What `createEncoder` gives: call it as `encodeTexts`, or its `locate` as `locateTokens`. */
export interface Encoder {
  (documents: Documents, options?: EncodeOptions): Promise<Aligned>;
  locate(text: string, options?: Pick<EncodeOptions, 'signal'>): Promise<LocatedToken[]>;
}

interface Prepared {
  readonly tokenising: Tokenising;
  readonly rules: Rules;
  readonly wordOfTerm: ReadonlyMap<string, number>;
  /** Tells apart words of the vocabulary that share a term, such as e-mail and email from another tool. */
  readonly wordOfSpelling: ReadonlyMap<string, number>;
  readonly commonTerms: ReadonlySet<string>;
}

const DROPPED = -1;
const UNKNOWN = -2;

/** A model without a Chinese word knows none however a run is cut, so a stray one need not cost a 3 MB dictionary. */
function segmenterFor({ vocabulary, text }: Encodable, packs: PackSource): Segmenter {
  const knowsChinese = text?.languages.includes('zh') || vocabulary.some((word) => /\p{sc=Han}/u.test(word));
  return new Segmenter(text?.userWords ?? [], knowsChinese ? packs : undefined);
}

async function prepare(
  { vocabulary }: Encodable,
  text: TextSettings,
  packs: PackSource,
  tokenizer?: Tokenizer,
): Promise<Prepared> {
  const rules = await loadRules(text, packs);
  const { minLength, kanji, passageWords } = text;
  const tokenising = {
    minLength,
    kanji,
    passageWords,
    tokenizer,
    dropsNotices: text.boilerplate !== undefined,
    segmenter: segmenterFor({ vocabulary, text }, packs),
  };
  const wordOfTerm = new Map<string, number>();
  await runPaced(
    eachItem(vocabulary, (word, w) => wordOfTerm.set(rules.termOf(word), w)),
    new Pacer(),
  );
  const commonTerms = new Set(text.commonCompounds?.map(rules.termOf));
  return { tokenising, rules, wordOfTerm, wordOfSpelling: indexWords(vocabulary), commonTerms };
}

/**
 * For a vocabulary that came from tokens or counts: every word of it is found in text, whatever its letter case,
 * and new_york as a phrase. Other stop words and numbers are not counted as unknown.
 */
async function prepareWithoutSettings(
  { vocabulary }: Encodable,
  packs: PackSource,
  tokenizer?: Tokenizer,
): Promise<Prepared> {
  const spellings = tokenizer ? vocabulary : vocabulary.map(spell);
  const unspaced = spellings.filter((word) => /^[\u0e00-\u0eff\u3040-\u9fff]{2,}$/.test(word));
  const tokenising = {
    minLength: DEFAULT_MIN_LENGTH,
    kanji: false,
    tokenizer,
    segmenter: segmenterFor({ vocabulary }, packs),
  };
  const compounds = tokenizer ? [] : spellings.filter((word) => /^[^\s_-]+(?:[\s_-][^\s_-]+)+$/.test(word));
  const entries = await tokeniseEntries(
    [...compounds, ...(tokenizer ? [] : unspaced)],
    tokenising,
    new Pacer(),
  );
  const rules = await loadRules(
    {
      ...tokenising,
      languages: [],
      stopLists: { en: englishStopWords() },
      stopWords: [],
      keepWords: spellings,
      userWords: [],
      phrases: entries.filter(isPhrase),
      stemmers: [],
      ownTokenizer: tokenizer !== undefined,
    },
    packs,
  );
  const terms = spellings.map(rules.termOf);
  const wordOfTerm = indexWords(terms);
  // Of "Apple", "apple's" and "apple", text finds the last.
  terms.forEach((term, w) => vocabulary[w] === spellings[w] && wordOfTerm.set(term, w));
  return { tokenising, rules, wordOfTerm, wordOfSpelling: indexWords(vocabulary), commonTerms: new Set() };
}

function checkSameTokenizer({ text }: Encodable, tokenizer: Tokenizer | undefined): void {
  if (tokenizer !== undefined && typeof tokenizer !== 'function')
    throw invalidOption('tokenizer', 'a function from a text to its tokens', tokenizer);
  if (!text || text.ownTokenizer === (tokenizer !== undefined)) return;
  throw new WebtopicsError(
    'invalid-option',
    text.ownTokenizer
      ? say`This model was fitted with your own tokeniser, which a model cannot store. Give it again with ${option('tokenizer')}.`
      : say`This model was fitted with the built-in tokeniser, so another would give other words. Leave out ${option('tokenizer')}.`,
  );
}

/**
 * Treats new text as the model's training text was treated. Its tables are built once, at the first call.
 *
 * @example
 * const encode = createEncoder(model);
 * const encoded = await encode(['Taxes were cut.']);
 */
export function createEncoder(model: Encodable, options: EncoderOptions = {}): Encoder {
  return encoderWithPacks(model, importPack, options);
}

export function encoderWithPacks(model: Encodable, packs: PackSource, options: EncoderOptions): Encoder {
  if (!Array.isArray(model?.vocabulary)) throw invalidOption('model', 'a model or a corpus', model);
  const tokenizer = options.tokenizer ?? (model.text && ownTokenizers.get(model.text));
  let prepared: Promise<Prepared> | undefined;

  async function read(documents: Documents, cutting: CuttingOptions, signal?: AbortSignal) {
    checkSameTokenizer(model, tokenizer);
    throwIfAborted(signal);
    prepared ??= (
      model.text
        ? prepare(model, model.text, packs, tokenizer)
        : prepareWithoutSettings(model, packs, tokenizer)
    ).catch((error: unknown) => {
      // A chunk that failed to download is tried again.
      prepared = undefined;
      throw error;
    });
    const { tokenising, rules, wordOfTerm, wordOfSpelling, commonTerms } = await prepared;
    const pacer = new Pacer(signal);
    const stream = await readTexts(documents, { ...tokenising, ...cutting }, pacer);
    await runPaced(dropSentences(stream, model.text?.boilerplate), pacer);
    const isKnown = (spelling: string) => wordOfTerm.has(rules.termOf(spelling)) || rules.names(spelling);
    if (!rules.ownTokenizer) {
      await runPaced(lowerTurkishI(stream, rules, isKnown, true), pacer);
      await runPaced(dropKoreanEndings(stream, isKnown), pacer);
    }
    const { terms, reasons, compounds = [] } = await runPaced(applyRules(stream, rules, isKnown), pacer);
    const { forms } = stream.lexicon;
    const wordOf = Int32Array.from(terms, (term, form) =>
      form === JOINED || reasons[form]
        ? DROPPED
        : (wordOfSpelling.get(forms[form].spelling) ?? wordOfTerm.get(term) ?? UNKNOWN),
    );
    const isLacking = (form: number) => wordOf[form] === UNKNOWN && !commonTerms.has(terms[form]);
    await runPaced(
      splitUnknown(stream, compounds, isLacking, (form) => wordOf[form] >= 0),
      pacer,
    );
    return { stream, wordOf, reasons, pacer };
  }

  async function encode(documents: Documents, { passages, signal }: EncodeOptions = {}): Promise<Aligned> {
    const { stream, wordOf, pacer } = await read(documents, { cutPassages: passages }, signal);
    const unknownTokens = new Float32Array(stream.ids.length);
    const countUnknown = eachRow(stream.bounds, (start, end, d) => {
      let unknown = 0;
      for (let i = start; i < end; i++) if (wordOf[stream.tokens[i] & FORM_BITS] === UNKNOWN) unknown++;
      unknownTokens[d] += unknown;
    });
    await runPaced(countUnknown, pacer);
    const corpus = await runPaced(assemble(stream, wordOf, model.vocabulary), pacer);
    return { corpus: { ...corpus, ...(model.text && { text: model.text }) }, unknownTokens };
  }

  const locate: Encoder['locate'] = async (text, { signal } = {}) => {
    const { stream, wordOf, reasons, pacer } = await read([text], { locate: true }, signal);
    const { tokens } = stream;
    const spans = stream.tokenSpans!;
    const located: LocatedToken[] = [];
    await pacer.each(tokens.length, 10_000, (from, to) => {
      for (let first = from; first < to; first++) {
        const form = tokens[first] & FORM_BITS;
        if (form === JOINED) continue;
        let last = first;
        while (tokens[last + 1] === JOINED) last++;
        const [start, end, word] = [spans[2 * first], spans[2 * last + 1], wordOf[form]];
        located.push(
          word >= 0 ? { start, end, word } : { start, end, word: -1, reason: reasons[form] ?? 'unknown' },
        );
      }
    });
    return located;
  };
  return Object.assign(encode, { locate });
}

/**
 * New texts over a model's vocabulary, one row each. For many calls, keep one `createEncoder(model)`.
 *
 * @example
 * const { corpus: counts, unknownTokens } = await encodeTexts(['Taxes were cut.'], model);
 */
export function encodeTexts(
  documents: Documents,
  model: Encodable,
  options: EncoderOptions & EncodeOptions = {},
): Promise<Aligned> {
  return createEncoder(model, options)(documents, options);
}

/**
 * Every token of a text, with its place in the text and in the vocabulary of a model or corpus.
 *
 * @example
 * for (const { start, end, word, reason } of await locateTokens('The taxes were cut.', model))
 *   console.log(start, end, reason ?? model.vocabulary[word]);
 */
export function locateTokens(
  text: string,
  model: Encodable,
  options: EncoderOptions & Pick<EncodeOptions, 'signal'> = {},
): Promise<LocatedToken[]> {
  return createEncoder(model, options).locate(text, options);
}
