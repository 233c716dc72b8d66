// Whether names would go to the right topics of a fresh fit: each topic is named after its commonest label.
//   node scripts/run.mjs bench/names.ts SPLIT_OF_20NG
import { crossTabulate } from '../src/analysis/label-agreement.ts';
import { indices, largest } from '../src/core/arrays.ts';
import { fit, type Model } from '../src/index.ts';
import { counterparts } from '../src/project/counterparts.ts';
import { readLines, readSplit } from './split.ts';

const folder = process.argv.at(-1)!;
const { train } = readSplit(folder);
const labels = readLines(`${folder}/train.labels`);
const distinct = [...new Set(labels)];
const codes = labels.map((label) => distinct.indexOf(label));

function namesOf({ topics, docTopic }: Model): number[] {
  const tops = codes.map((_, d) => largest(docTopic.subarray(d * topics, (d + 1) * topics), 1)[0]);
  const table = crossTabulate(tops, codes, topics, distinct.length);
  return indices(topics).map((k) => largest(table[k], 1)[0]);
}

const first = await fit(train, { topics: 20, starts: 1 });
const given = namesOf(first);
for (const topics of [10, 15, 20, 25, 40]) {
  const model = await fit(train, { topics, starts: 1, seed: topics });
  const [own, nearest] = [namesOf(model), await counterparts(model, first)];
  const tally = (wanted: boolean) => {
    const chosen = indices(topics).filter((k) => nearest[k].isSame === wanted);
    return `${chosen.filter((k) => own[k] === given[nearest[k].topic]).length} of ${chosen.length}`;
  };
  console.log(`20 to ${topics}: ${tally(true)} carried names are right; ${tally(false)} withheld would be`);
}
