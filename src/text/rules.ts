import type { DropReason } from '../corpus/corpus.ts';
import type { TextSettings } from '../corpus/text-settings.ts';
import type { PackSource } from './languages/pack.ts';
import { scriptOf } from './languages/scripts.ts';
import { loadStemmer } from './languages/stemmers.ts';
import { JOINED } from './lexicon.ts';
import { fold, normalise } from './spelling.ts';
import { eachBlock, eachItem, eachRow, type Steps } from './steps.ts';
import { AFTER_BREAK, FORM_BITS, type TokenStream } from './token-stream.ts';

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
  /** By key: a bit for each language that lists it. */
  readonly stopLanguages: ReadonlyMap<string, number>;
  /** For each of those languages: the bits of all that share its script. */
  readonly sameScript: readonly number[];
  /** Whether any two of them do. */
  readonly sharesScript: boolean;
  readonly stopTerms: ReadonlySet<string>;
  readonly keepTerms: ReadonlySet<string>;
  readonly phrases: PhraseNode;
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

/** The languages whose packs `loadRules` asks for. */
export function packsNeeded({ languages, stemmers }: TextSettings): string[] {
  return [...stemmers, ...languages.filter((language) => language === 'zh')];
}

export async function loadRules(settings: TextSettings, packs: PackSource): Promise<Rules> {
  const simplify = settings.languages.includes('zh') ? (await packs('zh')).simplify : undefined;
  const stem = await loadStemmer(settings.stemmers, packs);
  const folded = simplify ? (spelling: string) => simplify(fold(spelling)) : fold;
  const keyOf = settings.ownTokenizer ? (token: string) => folded(normalise(token)) : folded;
  const termOf = settings.ownTokenizer ? stem : (spelling: string) => folded(stem(spelling));

  const lists = Object.values(settings.stopLists);
  const stopLanguages = new Map<string, number>();
  lists.forEach((list, language) => {
    for (const key of list.map(keyOf))
      stopLanguages.set(key, (stopLanguages.get(key) ?? 0) | (1 << language));
  });
  const scripts = Object.keys(settings.stopLists).map(scriptOf);
  return {
    keyOf,
    termOf,
    stopLanguages,
    sameScript: scripts.map((own) =>
      scripts.reduce((bits, other, i) => bits | (Number(other === own) << i), 0),
    ),
    sharesScript: new Set(scripts).size < scripts.length,
    stopTerms: new Set(settings.stopWords.map(termOf)),
    keepTerms: new Set(settings.keepWords.map(termOf)),
    phrases: buildPhraseTree(settings, termOf),
  };
}

/** What each of a stream's F forms counts as. */
export interface Terms {
  /** F. */
  readonly terms: readonly string[];
  /** F: why a form is left out, if it is. */
  readonly reasons: readonly (DropReason | undefined)[];
}

/** Joins the longest phrase at each place, from left to right. */
function* joinPhrases({ tokens, lexicon }: TokenStream, terms: readonly string[], root: PhraseNode): Steps {
  const firsts = terms.map((term) => root.next.get(term));
  yield* eachBlock(tokens.length, (start, end) => {
    for (let first = start; first < end; first++) {
      let node = firsts[tokens[first] & FORM_BITS];
      let shown: string | undefined;
      let last = first;
      for (let i = first + 1; node && i < tokens.length && tokens[i] < AFTER_BREAK; i++) {
        node = node.next.get(terms[tokens[i]]);
        if (node?.shown !== undefined) [shown, last] = [node.shown, i];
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

/** Joins phrases and marks stop words: all that is done to tokens before the vocabulary is consulted. */
export function* applyRules(stream: TokenStream, rules: Rules): Steps<Terms> {
  const { forms } = stream.lexicon;
  const terms: string[] = [];
  const addNewTerms = () =>
    eachItem(forms.slice(terms.length), (form) => terms.push(rules.termOf(form.spelling)));
  yield* addNewTerms();
  if (rules.phrases.next.size > 0) yield* joinPhrases(stream, terms, rules.phrases);
  yield* addNewTerms();

  const listedBy: number[] = [];
  yield* eachItem(forms, ({ spelling }, form) => {
    listedBy.push(
      rules.keepTerms.has(terms[form]) ? 0 : (rules.stopLanguages.get(rules.keyOf(spelling)) ?? 0),
    );
  });
  if (rules.sharesScript) yield* stopByDocument(stream, listedBy, rules.sameScript);
  yield* addNewTerms();

  const reasons = forms.map(({ spelling, dropped }, form) => {
    if (spelling === '') return dropped;
    if (rules.stopTerms.has(terms[form])) return 'stop-word';
    if (rules.keepTerms.has(terms[form])) return undefined;
    return !rules.sharesScript && listedBy[form] ? 'stop-word' : dropped;
  });
  return { terms, reasons };
}
