// How often wordsByGroup and topicCorrelations find what was planted, and what was not: node scripts/run.mjs bench/wording.ts [CORPORA]
import { indices } from '../src/core/arrays.ts';
import { type Corpus, fit, type Model, topicCorrelations, wordsByGroup } from '../src/index.ts';
import {
  CHANGING,
  PERIOD_WORDS,
  plantWording,
  shuffleMetadata,
  TOPICS,
} from '../test/support/planted-wording.ts';

const CORPORA = Number(process.argv[2] ?? 20);
const SIZES = [
  { length: 6, texts: 6000 },
  { length: 150, texts: 450 },
];

async function distinctive(model: Model, corpus: Corpus) {
  const { topics } = await wordsByGroup(model, corpus, 'year');
  return topics.flatMap(({ groups }) =>
    groups.flatMap(({ label, distinctive: words }) => words.map(({ word }) => ({ label, word }))),
  );
}

const isPlanted = ({ label, word }: { label: string; word: string }) =>
  PERIOD_WORDS[Number(label)].includes(word);
const lda = (corpus: Corpus) => fit(corpus, { topics: TOPICS, model: 'lda', threads: 1 });

const rows = [];
for (const size of SIZES) {
  for (const eta of [0.05, 0.3]) {
    const totals = { recovered: 0, otherWords: 0, shuffled: 0, sharesOnly: 0, falseLinks: 0 };
    for (const seed of indices(CORPORA)) {
      const changing = plantWording({ ...size, ...CHANGING, eta, seed });
      const model = await lda(changing);
      const found = await distinctive(model, changing);
      totals.recovered += new Set(found.filter(isPlanted).map(({ word }) => word)).size / 6;
      totals.otherWords += Number(!found.every(isPlanted));
      totals.shuffled += Number((await distinctive(model, shuffleMetadata(changing, seed))).length > 0);
      totals.falseLinks += Number((await topicCorrelations(model, changing)).links.length > 0);
      // Each year has three times the prior for a topic of its own, and the same words.
      const shifting = plantWording({
        ...size,
        eta,
        seed,
        metadata: CHANGING.metadata,
        alpha: ({ year }) => indices(TOPICS).map((k) => (Number(year) === 1990 + 10 * k ? 0.45 : 0.15)),
      });
      totals.sharesOnly += Number((await distinctive(await lda(shifting), shifting)).length > 0);
    }
    rows.push({ ...size, eta, ...totals, recovered: Number((totals.recovered / CORPORA).toFixed(2)) });
  }
}
console.log(
  `recovered: the share of planted words. The others: of ${CORPORA} corpora, those with any false finding.`,
);
console.table(rows);
