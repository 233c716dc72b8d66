// Times wording and correlations on generated texts of 50 tokens, each of three topics, with the model that made them.
//
//   node scripts/run.mjs bench/wording-speed.ts [DOCUMENTS] [TOPICS]
import { topicCorrelations, wordsByGroup } from '../src/analysis/index.ts';
import { indices } from '../src/core/arrays.ts';
import { createRandom } from '../src/core/random.ts';
import { CountsBuilder } from '../src/corpus/counts.ts';
import { corpusFromCounts } from '../src/corpus/from-counts.ts';
import { modelFromCounts } from '../src/models/from-counts.ts';
import { time } from './effects/time.ts';

const [D = 1e6, K = 100] = process.argv.slice(2).map(Number);
const [V, LENGTH] = [30_000, 50];
const random = createRandom(1, 'wording speed');
const below = (limit: number) => Math.floor(limit * random());

const builder = new CountsBuilder(D * LENGTH);
const [wordCounts, documentCounts] = [new Float32Array(V * K), new Float32Array(D * K)];
const metadata = indices(D).map((d) => {
  const speaker = below(2000);
  const row = { speaker: `s${speaker}`, party: `p${speaker % 5}`, year: 2000 + below(20) };
  const topics = [below(K), below(K), below(K)];
  for (let i = 0; i < LENGTH; i++) {
    const k = topics[i % 3];
    // Zipf's law from each topic's own place in the vocabulary, and one word of the year.
    const rank = random() < 0.01 ? row.year : Math.floor(V ** random());
    const w = (Math.floor((k * V) / K) + rank) % V;
    builder.add(w, 1);
    wordCounts[w * K + k]++;
    documentCounts[d * K + k]++;
  }
  builder.endDocument();
  return row;
});
const vocabulary = indices(V).map((w) => `w${w}`);
const corpus = corpusFromCounts({ ...builder.build(), vocabulary, metadata });
const priors = { alpha: new Float32Array(K).fill(0.05), eta: new Float32Array(V).fill(0.01) };
const model = await modelFromCounts({ vocabulary, wordCounts, documentCounts, method: 'cvb0', ...priors });

await time('one topic by year', () => wordsByGroup(model, corpus, 'year', { topic: 0 }));
await time('all by year', () => wordsByGroup(model, corpus, 'year'));
await time('all by party, by speaker', () => wordsByGroup(model, corpus, 'party', { cluster: 'speaker' }));
await time('correlations', () => topicCorrelations(model, corpus));
console.log(`${Math.round(process.resourceUsage().maxRSS / 1000)} MB at most`);
