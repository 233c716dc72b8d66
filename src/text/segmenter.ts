import type { LanguagePack, PackSource } from './languages/pack.ts';
import { normalise } from './spelling.ts';

export type UnspacedLanguage = 'zh' | 'ja' | 'th';

/** The lengths of a run's words. */
type Cut = (run: string) => number[];

/** Ordinary Chinese characters, kana and Thai, which normalising would not change. */
const NORMAL = /^[\u4e00-\u9fffぁ-ゖァ-ヺー\u0e01-\u0e4c]*$/;
const CLUSTER = /.(?:\u0e4d\u0e32|\p{M}|[\uff9e\uff9f])*/gsu;

/** Keeps the user's words whole, the longest first from left to right, and cuts what lies between them. */
function withUserWords(cut: Cut, words: readonly string[]): Cut {
  if (words.length === 0) return cut;
  const known = new Set(words);
  const longest = new Map<string, number>();
  for (const word of words) longest.set(word[0], Math.max(word.length, longest.get(word[0]) ?? 0));
  return (run) => {
    const lengths: number[] = [];
    let done = 0;
    for (let start = 0; start < run.length; start = Math.max(start + 1, done)) {
      let length = Math.min(longest.get(run[start]) ?? 0, run.length - start);
      while (length > 0 && !known.has(run.slice(start, start + length))) length--;
      if (length === 0) continue;
      if (start > done) lengths.push(...cut(run.slice(done, start)));
      lengths.push(length);
      done = start + length;
    }
    return done < run.length ? [...lengths, ...cut(run.slice(done))] : lengths;
  };
}

/** The run in normal form and, for each of its units and its end, where that character began in the original. */
function normaliseRun(run: string): { normal: string; origins: number[] } {
  let normal = '';
  const origins: number[] = [];
  for (const { 0: cluster, index } of run.matchAll(CLUSTER)) {
    normal += NORMAL.test(cluster) ? cluster : normalise(cluster);
    while (origins.length < normal.length) origins.push(index);
  }
  return { normal, origins: [...origins, run.length] };
}

function endsOf(lengths: number[]): number[] {
  for (let i = 1; i < lengths.length; i++) lengths[i] += lengths[i - 1];
  return lengths;
}

/** Finds the words in runs of script that has no spaces. */
export class Segmenter {
  readonly #userWords: readonly string[];
  readonly #packs: PackSource | undefined;
  readonly #cuts: Partial<Record<UnspacedLanguage, Cut>> = {};

  /** Without `packs`, Chinese is cut by the platform, as Japanese and Thai are. */
  constructor(userWords: readonly string[], packs: PackSource | undefined) {
    this.#packs = packs;
    this.#userWords = userWords;
  }

  has(language: UnspacedLanguage): boolean {
    return this.#cuts[language] !== undefined;
  }

  async load(language: UnspacedLanguage): Promise<void> {
    if (language === 'zh' && this.#packs) {
      const { loadCutter, simplify } = (await this.#packs('zh')) as Required<LanguagePack>;
      // jieba's dictionary is of simplified words.
      const cut = withUserWords(await loadCutter(), this.#userWords.map(simplify));
      this.#cuts.zh = (run) => cut(simplify(run));
    } else {
      const segmenter = new Intl.Segmenter(language, { granularity: 'word' });
      const cut: Cut = (run) => Array.from(segmenter.segment(run), ({ segment }) => segment.length);
      this.#cuts[language] = withUserWords(cut, this.#userWords);
    }
  }

  /** Where each word of the run ends. The language must have been loaded. */
  wordEnds(run: string, language: UnspacedLanguage): number[] {
    const cut = this.#cuts[language]!;
    if (NORMAL.test(run)) return endsOf(cut(run));
    const { normal, origins } = normaliseRun(run);
    return endsOf(cut(normal)).map((end) => origins[end]);
  }
}
