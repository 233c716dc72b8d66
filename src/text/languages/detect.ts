import { largest, sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { fold, spell } from '../spelling.ts';
import { FORM_BITS } from '../token-bits.ts';
import type { TokenStream } from '../token-stream.ts';
import { englishStopWords } from './english.ts';
import { knownLanguages, MAX_LANGUAGES, scriptOf } from './scripts.ts';

const SAMPLES = 1000;
const SAMPLE_TOKENS = 40;
/** The share of samples from which a language would get a topic of its stop words. */
const MIN_SHARE = 0.005;

export async function loadStopList(language: string): Promise<string[]> {
  return language === 'en' ? englishStopWords() : (await import('./stop-words/index.ts')).stopListOf(language);
}

/** Stretches of the stream, each within a document, as the keys of its distinct words. */
function sample({ tokens, bounds, lexicon }: TokenStream): string[][] {
  const keys = new Map<number, string>();
  const keyOf = (token: number) => {
    const form = token & FORM_BITS;
    if (!keys.has(form)) {
      const { spelling, dropped } = lexicon.forms[form];
      // Some lists hold the whole Latin alphabet, and would claim any text with initials or formulas.
      keys.set(form, dropped === 'number' || /^[a-z]$/i.test(spelling) ? '' : fold(spell(spelling)));
    }
    return keys.get(form)!;
  };
  const samples: string[][] = [];
  // A document gets samples by its length and a share of its own besides, so that a few huge files do not hide the rest.
  const perToken = SAMPLES / 2 / tokens.length;
  const perDocument = SAMPLES / 2 / (bounds.length - 1);
  for (let d = 0, owed = 0; d + 1 < bounds.length; d++) {
    const length = bounds[d + 1] - bounds[d];
    owed += perDocument + perToken * length;
    if (length === 0) continue;
    const count = Math.min(Math.floor(owed), Math.ceil(length / SAMPLE_TOKENS));
    owed %= 1;
    for (let i = 0; i < count; i++) {
      const start = bounds[d] + Math.max(0, Math.min(Math.floor((i * length) / count), length - SAMPLE_TOKENS));
      const stretch = tokens.subarray(start, Math.min(start + SAMPLE_TOKENS, bounds[d + 1]));
      samples.push([...new Set(Array.from(stretch, keyOf))].filter(Boolean));
    }
  }
  return samples.filter((words) => words.length > 0);
}

/** By key: the positions of the lists that hold it. */
function indexLists(lists: readonly string[][]): Map<string, Set<number>> {
  const index = new Map<string, Set<number>>();
  lists.forEach((list, language) => {
    for (const key of list.map(fold)) index.set(key, (index.get(key) ?? new Set<number>()).add(language));
  });
  return index;
}

/** For each language, then each sample: how many of the sample's words the language lists. */
function countHits(
  samples: readonly string[][],
  index: ReadonlyMap<string, Set<number>>,
  languages: number,
): Uint8Array[] {
  const hits = Array.from({ length: languages }, () => new Uint8Array(samples.length));
  samples.forEach((words, i) => {
    for (const word of words) index.get(word)?.forEach((language) => hits[language][i]++);
  });
  return hits;
}

function isPlainlyEnglish(samples: readonly string[][], enough: number): boolean {
  const [hits] = countHits(samples, indexLists([englishStopWords()]), 1);
  const doubtful = samples.filter(
    (words, i) => hits[i] < 0.2 * words.length && (words.length >= 4 || /[^ -~]/.test(words.join(''))),
  );
  return doubtful.length < enough && sum(hits) > 0.25 * samples.flat().length;
}

/** English, and the languages of each script that makes up a quarter of enough samples. */
function candidates(samples: readonly string[][], enough: number): string[] {
  const initials = samples.map((words) => words.map((word) => word[0]).join(''));
  const codes = knownLanguages();
  const present = [...new Set(codes.map(scriptOf))].filter((script) => {
    const letter = new RegExp(`\\p{sc=${script}}${script === 'Han' ? '|[ぁ-ヺ]' : ''}`, 'gu');
    return initials.filter((own) => 4 * (own.match(letter)?.length ?? 0) >= own.length).length >= enough;
  });
  return codes.filter((code) => code === 'en' || present.includes(scriptOf(code)));
}

/** The stream's languages, by the stop words it holds. None if it has next to no stop words. */
export async function detectLanguages(stream: TokenStream, pacer: Pacer): Promise<string[]> {
  const samples = sample(stream);
  const enough = Math.max(1, MIN_SHARE * samples.length);
  // Such text never downloads the other lists.
  if (isPlainlyEnglish(samples, enough)) return ['en'];

  const codes = candidates(samples, enough);
  const scripts = codes.map(scriptOf);
  const lists: string[][] = [];
  for (const code of codes) {
    lists.push(await loadStopList(code));
    if (pacer.due) await pacer.pause();
  }
  const index = indexLists(lists);
  const words = samples.flat();
  const [main] = largest(countHits(samples, index, codes.length).map(sum), 1);
  const listed = words.filter((word) => index.get(word)?.has(main));
  // In lists of keywords, a "van" or a "war" must not pass for Dutch or German.
  const isFrequent = listed.length >= 0.06 * words.length;
  const isSure = scripts[main] !== 'Latin' || (isFrequent && (codes[main] === 'en' || new Set(listed).size >= 3));

  // Any other language must lead in enough samples, by words that those before it do not list.
  const found = listed.length > 0 && isSure ? [main] : [];
  const isOpen = (word: string) => !found.some((language) => index.get(word)?.has(language));
  while (found.length < MAX_LANGUAGES - 1) {
    const open = samples.map((own) => own.filter(isOpen));
    const scores = countHits(open, index, codes.length).map((hits, language) => {
      // One word is proof in a new script, where none matches by chance.
      const isNew =
        scripts[language] !== 'Latin' && found.every((other) => scripts[other] !== scripts[language]);
      const wins = hits.filter((count, i) => {
        const size = samples[i].length;
        return count >= Math.max(isNew ? 1 : Math.max(3, 0.1 * size), size - open[i].length);
      });
      return wins.length >= enough ? sum(wins) : 0;
    });
    const [next] = largest(scores, 1);
    if (scores[next] === 0) break;
    found.push(next);
    if (pacer.due) await pacer.pause();
  }
  // A script that one language has to itself needs no stop word as proof.
  const alone = codes.filter((_, i) => scripts[i] !== 'Latin' && scripts.indexOf(scripts[i]) === scripts.lastIndexOf(scripts[i]));
  return [...new Set([...found.map((language) => codes[language]), ...alone])].slice(0, MAX_LANGUAGES - 1);
}
