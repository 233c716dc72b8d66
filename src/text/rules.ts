import type { TextSettings } from '../corpus/text-settings.ts';
import { scriptOf } from './languages/scripts.ts';
import { loadStemmer } from './languages/stemmers.ts';
import { fold, normalise } from './spelling.ts';

/** A tree of phrases, keyed by the term of each next word. */
export interface PhraseNode {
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

export function plantPhrases(settings: Pick<TextSettings, 'phrases'>, termOf: Rules['termOf']): PhraseNode {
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

export async function loadRules(settings: TextSettings): Promise<Rules> {
  const chinese = settings.languages.includes('zh') ? await import('./languages/simplify.ts') : undefined;
  const stem = await loadStemmer(settings.stemmers);
  const folded = chinese ? (spelling: string) => chinese.simplify(fold(spelling)) : fold;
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
    phrases: plantPhrases(settings, termOf),
  };
}
