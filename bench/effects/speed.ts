// Times effects on generated shares.
//
//   node scripts/run.mjs bench/effects/speed.ts [DOCUMENTS] [TOPICS]
import { estimateEffects, prevalence } from '../../src/analysis/index.ts';
import { indices } from '../../src/core/arrays.ts';
import { createRandom } from '../../src/core/random.ts';
import { time } from './time.ts';

const [documents = 1e6, topics = 100] = process.argv.slice(2).map(Number);
const random = createRandom(1, 'speed');
const docTopic = new Float32Array(documents * topics).map(() => (2 * random()) / topics);
const model = { topics, docTopic, documentLengths: new Float32Array(documents).fill(100) };
const metadata = indices(documents).map(() => {
  const speaker = Math.floor(2000 * random());
  return {
    speaker: `s${speaker}`,
    user: `u${Math.floor((documents / 10) * random())}`,
    party: `p${speaker % 5}`,
    year: 1970 + Math.floor(50 * random()),
    date: new Date(1.5e12 + 1e11 * random()).toISOString().slice(0, 10),
    score: random(),
  };
});

for (const options of [
  { formula: 'party + s(year)' },
  { formula: 'party + s(year)', cluster: 'speaker' },
  { formula: 'party * s(date)', cluster: 'speaker' },
  { formula: 'party + s(score)' },
  { formula: 'party + s(date)', cluster: 'user' },
])
  await time(Object.values(options).join(', by '), () => estimateEffects(model, { metadata }, options));
await time('prevalence by year', () => prevalence(model, { metadata }, 'year'));
