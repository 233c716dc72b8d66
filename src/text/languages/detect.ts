import { largest, sum } from '../../core/arrays.ts';
import type { Pacer } from '../../core/pacer.ts';
import { fold, normalise } from '../spelling.ts';
import { FORM_BITS, type Stream } from '../stream.ts';
import { englishStopWords } from './english.ts';
import { knownLanguages, MAX_LANGUAGES } from './scripts.ts';

const SAMPLES = 1500;
const SAMPLE_TOKENS = 50;
/** The share of samples from which a language would get a topic of its stop words. */
const MIN_SHARE = 0.005;

export async function loadStopList(language: string): Promise<string[]> {
  return language === 'en' ? englishStopWords() : (await import('./stop-lists.ts')).stopListOf(language);
}

/** Evenly spread stretches of the stream, each within a document, as the keys of its words. */
function sample({ tokens, bounds, lexicon }: Stream): string[][] {
  const keys = new Map<number, string>();
  const keyOf = (token: number) => {
    const form = token & FORM_BITS;
    if (!keys.has(form)) {
      const { spelling, dropped } = lexicon.forms[form];
      // Some lists hold the whole Latin alphabet, and would claim any text with initials or formulas.
      keys.set(form, dropped === 'number' || /^[a-z]$/i.test(spelling) ? '' : fold(normalise(spelling)));
    }
    return keys.get(form)!;
  };
  const samples: string[][] = [];
  const stride = Math.ceil(tokens.length / SAMPLES);
  for (let start = 0, d = 0; start < tokens.length;) {
    while (bounds[d + 1] <= start) d++;
    const first = Math.max(bounds[d], Math.min(start, bounds[d + 1] - SAMPLE_TOKENS));
    const end = Math.min(first + SAMPLE_TOKENS, bounds[d + 1]);
    samples.push(Array.from(tokens.subarray(first, end), keyOf).filter(Boolean));
    start = Math.max(end, start + stride);
  }
  return samples.filter((words) => words.length > 0);
}

/** For each sample, how many of its distinct words a list holds. */
function countHits(samples: readonly ReadonlySet<string>[], list: readonly string[]): number[] {
  const listed = new Set(list.map(fold));
  return samples.map((words) => {
    let hits = 0;
    for (const word of words) if (listed.has(word)) hits++;
    return hits;
  });
}

/** The stream's languages, commonest first, by the stop words it holds. None if it has next to no stop words. */
export async function detectLanguages(stream: Stream, pacer: Pacer): Promise<string[]> {
  const samples = sample(stream).map((words) => new Set(words));
  const sizes = samples.map(({ size }) => size);
  const enough = Math.max(1, MIN_SHARE * samples.length);
  const english = countHits(samples, englishStopWords());
  // Plainly English text never loads the other lists.
  const doubtful = sizes.filter((size, i) => size >= 4 && english[i] < 0.2 * size).length;
  if (doubtful < enough && sum(english) > 0.25 * sum(sizes)) return ['en'];

  const codes = knownLanguages();
  const hits: number[][] = [];
  for (const code of codes) {
    hits.push(countHits(samples, await loadStopList(code)));
    if (pacer.due) await pacer.pause();
  }
  const [main] = largest(hits.map(sum), 1);
  if (!(sum(hits[main]) > 0.04 * sum(sizes))) return [];

  // Each further language must explain samples that those before it do not.
  const found = [codes[main]];
  let explained = hits[main];
  while (found.length < MAX_LANGUAGES - 1) {
    const won = hits.map((own) =>
      own.filter((n, i) => n >= 2 && n >= 0.1 * sizes[i] && n >= 2 * explained[i] + 1),
    );
    const [next] = largest(won.map(sum), 1);
    if (won[next].filter((n) => n >= 3).length < enough) break;
    found.push(codes[next]);
    explained = explained.map((n, i) => Math.max(n, hits[next][i]));
  }
  return found;
}
