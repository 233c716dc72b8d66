import type { DropReason } from '../corpus/corpus.ts';
import type { TextSettings } from '../corpus/text-settings.ts';
import { type Compound, type IsKnown, joinCompounds } from './compounds.ts';
import { markHomographs } from './homographs.ts';
import type { PackSource } from './languages/pack.ts';
import { scriptOf } from './languages/scripts.ts';
import { loadStemmer } from './languages/stemmers.ts';
import { JOINED } from './lexicon.ts';
import { closeUp, fold, normalise } from './spelling.ts';
import { eachBlock, eachItem, eachRow, type Steps } from './steps.ts';
import { AFTER_BREAK, FORM_BITS, TIE_BITS } from './token-bits.ts';
import type { TokenStream } from './token-stream.ts';

/** A tree of phrases, keyed by the term of each next word. */
interface PhraseNode {
  readonly next: Map<string, PhraseNode>;
  shown?: string;
}

/** Text settings, made ready to apply. Training and new text go through the same ones. */
export interface Rules {
  /** What a spelling is looked up by in the languages' stop lists. */
  readonly keyOf: (spelling: string) => string;
  /** Spellings with one term are one word of the vocabulary. */
  readonly termOf: (spelling: string) => string;
  readonly languages: readonly string[];
  /** The languages that have a stop list here, in the order of their bits. */
  readonly stopCodes: readonly string[];
  /** Whether a stop list holds the spelling: any list, or that of one of some languages. */
  readonly isListed: (spelling: string, languages?: readonly string[]) => boolean;
  /** Whether any list holds it, the user's included. */
  readonly names: (spelling: string) => boolean;
  /** By key: a bit for each language that lists it. */
  readonly stopLanguages: ReadonlyMap<string, number>;
  /** For each of those languages: the bits of all that share its script. */
  readonly sameScript: readonly number[];
  /** Whether any two of them do. */
  readonly sharesScript: boolean;
  readonly stopTerms: ReadonlySet<string>;
  readonly keepTerms: ReadonlySet<string>;
  readonly phrases: PhraseNode;
  readonly homographs: readonly string[];
  readonly determiners: ReadonlySet<string>;
  readonly keepsEmoji: boolean;
  readonly ownTokenizer: boolean;
}

export function buildPhraseTree(
  settings: Pick<TextSettings, 'phrases'>,
  termOf: Rules['termOf'],
): PhraseNode {
  const root: PhraseNode = { next: new Map() };
  for (const { shown, words } of settings.phrases) {
    let node = root;
    for (const term of words.map(termOf)) {
      if (!node.next.has(term)) node.next.set(term, { next: new Map() });
      node = node.next.get(term)!;
    }
    node.shown ??= shown;
  }
  return root;
}

/** The rules that come from reading the training texts. */
export function learntRules(
  settings: TextSettings,
  termOf: Rules['termOf'],
): Pick<Rules, 'phrases' | 'homographs' | 'determiners'> {
  const stopPhrases = Object.values(settings.stopLists)
    .flat()
    .filter((shown) => shown.includes(' '))
    .map((shown) => ({ shown, words: shown.split(' ') }));
  return {
    phrases: buildPhraseTree({ phrases: [...settings.phrases, ...stopPhrases] }, termOf),
    homographs: settings.homographs ?? [],
    determiners: new Set(settings.determiners),
  };
}

/** The languages whose packs `loadRules` asks for. */
export function packsNeeded({ languages, stemmers }: TextSettings): string[] {
  return [...stemmers, ...languages.filter((language) => language === 'zh')];
}

export async function loadRules(settings: TextSettings, packs: PackSource): Promise<Rules> {
  const simplify = settings.languages.includes('zh') ? (await packs('zh')).simplify : undefined;
  const stem = await loadStemmer(settings.stemmers, packs);
  const folded = simplify ? (spelling: string) => simplify(fold(spelling)) : fold;
  const keyOf = settings.ownTokenizer ? (token: string) => folded(normalise(token)) : folded;
  const stemParts = (spelling: string) => closeUp(spelling.toLowerCase()).split('-').map(stem).join('-');
  const builtInTerm =
    settings.stemmers.length > 0 ? (spelling: string) => folded(stemParts(spelling)) : folded;
  const termOf = settings.ownTokenizer ? stem : builtInTerm;

  const lists = Object.values(settings.stopLists);
  const stopLanguages = new Map<string, number>();
  lists.forEach((list, language) => {
    for (const key of list.map(keyOf))
      stopLanguages.set(key, (stopLanguages.get(key) ?? 0) | (1 << language));
  });
  const stopCodes = Object.keys(settings.stopLists);
  const scripts = stopCodes.map(scriptOf);
  const stopTerms = new Set(settings.stopWords.map(termOf));
  const keepTerms = new Set(settings.keepWords.map(termOf));
  const userTerms = new Set([...stopTerms, ...keepTerms]);
  const isListed: Rules['isListed'] = (spelling, languages) => {
    if (languages && !languages.some((code) => stopCodes.includes(code))) return false;
    const bits = stopLanguages.get(keyOf(spelling)) ?? 0;
    return (
      bits !== 0 && (!languages || stopCodes.some((code, i) => bits & (1 << i) && languages.includes(code)))
    );
  };
  return {
    languages: settings.languages,
    stopCodes,
    isListed,
    names: (spelling) => isListed(spelling) || (userTerms.size > 0 && userTerms.has(termOf(spelling))),
    keepsEmoji: settings.keepEmoji ?? false,
    ownTokenizer: settings.ownTokenizer,
    keyOf,
    termOf,
    stopLanguages,
    sameScript: scripts.map((own) =>
      scripts.reduce((bits, other, i) => bits | (Number(other === own) << i), 0),
    ),
    sharesScript: new Set(scripts).size < scripts.length,
    stopTerms,
    keepTerms,
    ...learntRules(settings, termOf),
  };
}

/** What each of a stream's F forms counts as. */
export interface Terms {
  /** F. */
  readonly terms: readonly string[];
  /** F: why a form is left out, if it is. */
  readonly reasons: readonly (DropReason | undefined)[];
  readonly compounds?: readonly Compound[];
}

/** A part of a compound that is shorter than this, such as the co of co-operation, is no word by itself. */
const FREE_PART = 4;

/** Joins the longest phrase at each place, from left to right. */
function* joinPhrases({ tokens, lexicon }: TokenStream, terms: readonly string[], root: PhraseNode): Steps {
  const isFragment = (i: number) => {
    const { length } = lexicon.forms[tokens[i] & FORM_BITS].spelling;
    return length > 0 && length < FREE_PART;
  };
  const firsts = terms.map((term) => root.next.get(term));
  yield* eachBlock(tokens.length, (start, end) => {
    for (let first = start; first < end; first++) {
      let node = firsts[tokens[first] & FORM_BITS];
      if (!node || (tokens[first] & TIE_BITS && isFragment(first - 1))) continue;
      let shown: string | undefined;
      let last = first;
      for (let i = first + 1; node && i < tokens.length && tokens[i] < AFTER_BREAK; i++) {
        node = node.next.get(terms[tokens[i] & FORM_BITS]);
        if (node?.shown !== undefined && !(tokens[i + 1] & TIE_BITS && isFragment(i + 1)))
          [shown, last] = [node.shown, i];
      }
      if (shown === undefined) continue;
      tokens[first] = lexicon.verbatim(shown);
      tokens.fill(JOINED, first + 1, last + 1);
    }
  });
}

/**
 * The bits of the languages whose stop words a document loses: in each script the one that lists most of its
 * tokens, and any that alone lists a third as many.
 */
function languagesOf(hits: Uint32Array, soleHits: Uint32Array, sameScript: readonly number[]): number {
  let active = 0;
  sameScript.forEach((rivals, language) => {
    let best = -1;
    hits.forEach((count, rival) => {
      if (rivals & (1 << rival) && (best < 0 || count > hits[best])) best = rival;
    });
    if (language === best || soleHits[language] >= Math.max(3, hits[best] / 3)) active |= 1 << language;
  });
  return active;
}

/**
 * Where languages share a script, a document loses only the stop words of its own: German "war" and "die" are
 * words in English. Such tokens become a twin of their form, marked as a stop word.
 */
function* stopByDocument(
  stream: TokenStream,
  listedBy: readonly number[],
  sameScript: readonly number[],
): Steps {
  const { tokens, bounds, lexicon } = stream;
  const hits = new Uint32Array(sameScript.length);
  const soleHits = new Uint32Array(sameScript.length);
  const active = new Uint32Array(bounds.length - 1);
  const countHits = (start: number, end: number) => {
    for (let i = start; i < end; i++) {
      const bits = listedBy[tokens[i] & FORM_BITS];
      if (bits !== 0 && (bits & (bits - 1)) === 0) soleHits[31 - Math.clz32(bits)]++;
      for (let rest = bits; rest !== 0; rest &= rest - 1) hits[31 - Math.clz32(rest & -rest)]++;
    }
  };
  yield* eachRow(bounds, countHits, (d) => {
    active[d] = languagesOf(hits, soleHits, sameScript);
    hits.fill(0);
    soleHits.fill(0);
  });
  const twins = new Uint32Array(listedBy.length);
  yield* eachRow(bounds, (start, end, d) => {
    for (let i = start; i < end; i++) {
      const form = tokens[i] & FORM_BITS;
      if ((listedBy[form] & active[d]) === 0 || lexicon.forms[form].dropped) continue;
      twins[form] ||= lexicon.forms.push({ ...lexicon.forms[form], dropped: 'stop-word' }) - 1;
      tokens[i] = twins[form];
    }
  });
}

/** Joins phrases and compounds, and marks stop words. */
export function* applyRules(stream: TokenStream, rules: Rules, isKnown: IsKnown): Steps<Terms> {
  const { forms } = stream.lexicon;
  const terms: string[] = [];
  const addNewTerms = () =>
    eachItem(forms.slice(terms.length), (form) => terms.push(rules.termOf(form.spelling)));
  yield* addNewTerms();
  if (rules.phrases.next.size > 0) yield* joinPhrases(stream, terms, rules.phrases);
  const homographs = yield* markHomographs(stream, rules);
  const compounds = rules.ownTokenizer ? [] : yield* joinCompounds(stream, rules, isKnown);
  yield* addNewTerms();

  const listedBy: number[] = [];
  yield* eachItem(forms, ({ spelling }, form) => {
    const key = rules.keyOf === rules.termOf ? terms[form] : rules.keyOf(spelling);
    const bits = rules.stopLanguages.get(key) ?? 0;
    listedBy.push(bits === 0 || rules.keepTerms.has(terms[form]) || homographs.has(form) ? 0 : bits);
  });
  if (rules.sharesScript) yield* stopByDocument(stream, listedBy, rules.sameScript);
  yield* addNewTerms();

  const reasons = forms.map(({ spelling, dropped }, form) => {
    if (spelling === '') return dropped;
    if (rules.stopTerms.has(terms[form])) return 'stop-word';
    if (rules.keepTerms.has(terms[form]) || (dropped === 'emoji' && rules.keepsEmoji)) return undefined;
    return !rules.sharesScript && listedBy[form] ? 'stop-word' : dropped;
  });
  return { terms, reasons, compounds };
}
