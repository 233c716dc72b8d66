// Generated texts by speakers over years, for the benchmarks and the tests of effects.
import { indices } from '../../src/core/arrays.ts';
import { createRandom, drawDirichlet, type Random, shuffle } from '../../src/core/random.ts';
import { corpusFromCounts } from '../../src/corpus/from-counts.ts';

/** Shares of 3 topics, by speakers of unequal output, with a column of each kind. */
export function sharePanel(texts = 400) {
  const random = createRandom(1, 'panel');
  const docTopic = new Float32Array(3 * texts);
  const metadata = indices(texts).map((t) => {
    const speaker = Math.floor(30 * random() ** 2);
    const year = 1990 + Math.floor(30 * random());
    const age = 20 + Math.round(5000 * random()) / 100;
    const party = ['Green', 'Labour', 'Whig'][speaker % 3];
    docTopic.set(drawDirichlet(random, [0.3 + (speaker % 5) / 4, 0.2 + (year - 1990) / 20, age / 40]), 3 * t);
    const date = new Date(Date.UTC(year, t % 12, 1 + (t % 28))).toISOString().slice(0, 10);
    return { speaker: `s${speaker}`, thread: `t${t >> 1}`, party, year, age, date, sitting: t % 4 };
  });
  const model = { topics: 3, docTopic, documentLengths: new Float32Array(texts).fill(100) };
  return { model, corpus: { metadata } };
}

export const PLANTED = { topics: 8, words: 1000, speakers: 60, texts: 3000, effect: 0.06 };

function draw(random: Random, chances: ArrayLike<number>): number {
  let left = random();
  for (let i = 0; i < chances.length - 1; i++) if ((left -= chances[i]) < 0) return i;
  return chances.length - 1;
}

/**
 * Party B gives `effect` more of a text to topic 0, and as much less to topic 1. It also speaks later, when topic 0 has
 * risen along a curve, and each speaker has leanings of their own. `shuffled` deals the parties out to the speakers anew.
 */
export function plantedPanel(seed: number, length: number) {
  const { topics: K, words: V, speakers, texts, effect } = PLANTED;
  const random = createRandom(seed, 'planted panel');
  const topicWord = indices(K).map(() => drawDirichlet(random, new Float64Array(V).fill(0.02)));
  const leanings = indices(speakers).map(() => drawDirichlet(random, new Float64Array(K).fill(1)));
  const parties = indices(speakers).map((speaker) => (speaker % 2 ? 'B' : 'A'));
  const shuffled = shuffle(random, [...parties]);
  const words: number[] = [];
  const metadata = indices(texts).map(() => {
    const speaker = Math.floor(speakers * random() ** 1.5);
    const isB = speaker % 2;
    const time = isB ? random() ** 0.6 : 1 - random() ** 0.6;
    const year = Math.floor(40 * time);
    const mean = leanings[speaker].map((leaning) => 0.75 / K + 0.25 * leaning);
    const rise = 0.08 * (year / 40) ** 2;
    mean[0] += effect * isB + rise;
    mean[1] -= effect * isB;
    mean[2] -= rise;
    const shares = drawDirichlet(random, mean);
    for (let i = 0; i < length; i++) words.push(draw(random, topicWord[draw(random, shares)]));
    return {
      speaker: `s${speaker}`,
      party: parties[speaker],
      shuffled: shuffled[speaker],
      year: 1980 + year,
    };
  });
  const corpus = corpusFromCounts({
    offsets: indices(texts + 1).map((t) => t * length),
    words,
    counts: new Float32Array(words.length).fill(1),
    vocabulary: indices(V).map((w) => `w${w}`),
    metadata,
  });
  return { corpus, topicWord };
}
