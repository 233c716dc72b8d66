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
  return language === 'en'
    ? englishStopWords()
    : (await import('./stop-words/index.ts')).stopListOf(language);
}

/** Stretches of the stream, each within a document, as the keys of its distinct words. */
function sample({ tokens, bounds, lexicon }: TokenStream): string[][] {
  const keys = lexicon.forms.map((): string | undefined => undefined);
  const keyOf = (form: number) => {
    const { spelling, dropped } = lexicon.forms[form];
    // Some lists hold the whole Latin alphabet, and would claim any text with initials or formulas.
    return dropped === 'number' || dropped === 'emoji' || /^[a-z]$/i.test(spelling)
      ? ''
      : fold(spell(spelling));
  };
  const samples: string[][] = [];
  const lastSample = new Int32Array(keys.length).fill(-1);
  // A document gets samples by its length and a share of its own besides, so that a few huge files do not hide the rest.
  // For that share a short document is sampled again and again.
  const documents = bounds.length - 1;
  const ownShare = Math.floor(Math.min(SAMPLES, tokens.length / SAMPLE_TOKENS) / 2 / documents);
  for (let d = 0, owed = 0; d < documents; d++) {
    const length = bounds[d + 1] - bounds[d];
    owed += (SAMPLES / 2) * (1 / documents + length / tokens.length);
    if (length === 0) continue;
    const count = Math.max(ownShare, Math.min(Math.floor(owed), Math.ceil(length / SAMPLE_TOKENS)));
    owed %= 1;
    for (let i = 0; i < count; i++) {
      const start =
        bounds[d] + Math.max(0, Math.min(Math.floor((i * length) / count), length - SAMPLE_TOKENS));
      const words: string[] = [];
      for (const token of tokens.subarray(start, Math.min(start + SAMPLE_TOKENS, bounds[d + 1]))) {
        const form = token & FORM_BITS;
        if (lastSample[form] === samples.length) continue;
        lastSample[form] = samples.length;
        if ((keys[form] ??= keyOf(form))) words.push(keys[form]);
      }
      samples.push(words);
    }
  }
  return samples.filter((words) => words.length > 0);
}

/** Folding every list of a script takes longer than reading a small corpus, so it is done once. */
const foldedLists = new Map<string, ReadonlySet<string>>();

async function loadKeys(language: string): Promise<ReadonlySet<string>> {
  if (!foldedLists.has(language))
    foldedLists.set(language, new Set((await loadStopList(language)).map(fold)));
  return foldedLists.get(language)!;
}

/** For each of the samples' words that any list holds: the positions of those lists. */
function indexLists(
  samples: readonly string[][],
  lists: readonly ReadonlySet<string>[],
): Map<string, number[]> {
  const index = new Map<string, number[]>();
  const words = new Set(samples.flat());
  lists.forEach((list, language) => {
    for (const key of list) if (words.has(key)) index.set(key, [...(index.get(key) ?? []), language]);
  });
  return index;
}

/** For each language, then each sample: how many of the sample's words the language lists. */
function countHits(
  samples: readonly string[][],
  index: ReadonlyMap<string, readonly number[]>,
  languages: number,
): Uint8Array[] {
  const hits = Array.from({ length: languages }, () => new Uint8Array(samples.length));
  samples.forEach((words, i) => {
    for (const word of words) index.get(word)?.forEach((language) => hits[language][i]++);
  });
  return hits;
}

function isPlainlyEnglish(
  samples: readonly string[][],
  enough: number,
  english: ReadonlySet<string>,
): boolean {
  const hits = samples.map((words) => words.filter((word) => english.has(word)).length);
  const doubtful = samples.filter(
    (words, i) => hits[i] < 0.2 * words.length && (words.length >= 4 || /[^ -~]/.test(words.join(''))),
  );
  return doubtful.length < enough && sum(hits) > 0.25 * sum(samples.map((words) => words.length));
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
  if (isPlainlyEnglish(samples, enough, await loadKeys('en'))) return ['en'];

  const codes = candidates(samples, enough);
  const scripts = codes.map(scriptOf);
  const lists: ReadonlySet<string>[] = [];
  for (const code of codes) {
    lists.push(await loadKeys(code));
    if (pacer.due) await pacer.pause();
  }
  const index = indexLists(samples, lists);
  const words = samples.flat();
  const [main] = largest(countHits(samples, index, codes.length).map(sum), 1);
  const listed = words.filter((word) => lists[main].has(word));
  // In lists of keywords, a "van" or a "war" must not pass for Dutch or German.
  const isFrequent = listed.length >= 0.06 * words.length;
  const isSure =
    scripts[main] !== 'Latin' || (isFrequent && (codes[main] === 'en' || new Set(listed).size >= 3));

  // Any other language must lead in enough samples, by words that those before it do not list.
  const found = listed.length > 0 && isSure ? [main] : [];
  const isOpen = (word: string) => !found.some((language) => lists[language].has(word));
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
  const alone = codes.filter(
    (_, i) => scripts[i] !== 'Latin' && scripts.indexOf(scripts[i]) === scripts.lastIndexOf(scripts[i]),
  );
  return [...new Set([...found.map((language) => codes[language]), ...alone])].slice(0, MAX_LANGUAGES - 1);
}
