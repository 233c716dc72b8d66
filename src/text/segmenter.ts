import { normalise } from './spelling.ts';

export type UnspacedLanguage = 'zh' | 'ja' | 'th';

type Cut = (run: string) => string[];

/** Ordinary Chinese characters and kana, which normalising would not change. */
const NORMAL = /^[\u4e00-\u9fffぁ-ゖァ-ヺー]*$/;
const CLUSTER = /.[\p{M}\uff9e\uff9f]*/gsu;

/** A pattern that captures the longest of the words at each place. */
function anyOf(words: readonly string[]): RegExp | undefined {
  const usable = words.filter((word) => /^[\p{L}\p{M}]+$/u.test(word));
  if (usable.length === 0) return undefined;
  return new RegExp(`(${usable.toSorted((a, b) => b.length - a.length).join('|')})`);
}

/** The run in normal form, and for each of its units and its end the position in the original. */
function normaliseRun(run: string): { normal: string; origins?: number[] } {
  if (NORMAL.test(run) || normalise(run) === run) return { normal: run };
  let normal = '';
  const origins: number[] = [];
  for (const { 0: cluster, index } of run.matchAll(CLUSTER)) {
    normal += normalise(cluster);
    while (origins.length < normal.length) origins.push(index);
  }
  return { normal, origins: [...origins, run.length] };
}

/** Finds the words in runs of script that has no spaces. */
export class Segmenter {
  readonly #userWords: readonly string[];
  readonly #cuts: Partial<Record<UnspacedLanguage, Cut>> = {};

  constructor(userWords: readonly string[]) {
    this.#userWords = userWords;
  }

  has(language: UnspacedLanguage): boolean {
    return this.#cuts[language] !== undefined;
  }

  async load(language: UnspacedLanguage): Promise<void> {
    if (language === 'zh') {
      const [{ loadJieba }, { simplify }] = await Promise.all([
        import('./languages/jieba.ts'),
        import('./languages/simplify.ts'),
      ]);
      // jieba's dictionary is of simplified words.
      const cut = this.#withUserWords(await loadJieba(), this.#userWords.map(simplify));
      this.#cuts.zh = (run) => cut(simplify(run));
    } else {
      const segmenter = new Intl.Segmenter(language, { granularity: 'word' });
      const cut: Cut = (run) => Array.from(segmenter.segment(run), ({ segment }) => segment);
      this.#cuts[language] = this.#withUserWords(cut, this.#userWords);
    }
  }

  #withUserWords(cut: Cut, words: readonly string[]): Cut {
    const pattern = anyOf(words);
    if (!pattern) return cut;
    return (run) => run.split(pattern).flatMap((part, i) => (i % 2 === 1 ? [part] : part ? cut(part) : []));
  }

  /** Where each word of the run ends. The language must have been loaded. */
  wordEnds(run: string, language: UnspacedLanguage): number[] {
    const { normal, origins } = normaliseRun(run);
    let end = 0;
    return this.#cuts[language]!(normal).map((word) => {
      end += word.length;
      return origins ? origins[end] : end;
    });
  }
}
