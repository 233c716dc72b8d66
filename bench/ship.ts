// Compact models, tags and related documents, on labelled texts:
//   node scripts/run.mjs bench/ship.ts FILE LABEL_COLUMN [--train 4000] [--topics 50] [--model lda] [--starts 1]
// The model is fitted on the file's first texts, so shuffle it. Up to 4,000 of the rest are the new texts.
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { createIndex } from '../src/analysis/related/search.ts';
import { indices, largest, sum } from '../src/core/arrays.ts';
import { CountsBuilder, type SparseCounts } from '../src/corpus/counts.ts';
import * as library from '../src/index.ts';
import { documentTopics, loadIndex, loadModel, tagTexts } from '../src/infer.ts';
import zh from '../src/text/languages/packs/zh.ts';
import { readTexts } from './labels.ts';

const text = (value?: string) => ({ type: 'string', default: value }) as const;
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { train: text('4000'), topics: text('50'), model: text('lda'), starts: text() },
});
const [path, column] = positionals;
const all: { id: string; text: string; label: string }[] = [];
for await (const row of (await readTexts(path)).documents)
  all.push({ id: String(all.length), text: row.text, label: String(row.metadata![column]) });
const training = all.slice(0, Number(flags.train));
const fresh = all.slice(training.length, training.length + 4000);

const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;
const kB = ({ length }: Uint8Array) => `${Math.round(length / 1000)} kB`;

const model = await library.fit(await library.buildCorpus(training), {
  topics: Number(flags.topics),
  model: flags.model as 'lda',
  starts: flags.starts ? Number(flags.starts) : undefined,
});
const file = library.saveModel(model, { compact: true });
const compact = loadModel(file, { languages: [zh] });

async function measureCompact() {
  const [full, small] = [await model.infer(fresh), await compact.infer(fresh)];
  const tops = indices(fresh.length)
    .map((d) => [documentTopics(full, d).topTopic, documentTopics(small, d).topTopic])
    .filter(([top]) => top !== null);
  const same = tops.filter(([a, b]) => a === b).length;
  console.log(`${training.length} texts, ${model.vocabulary.length} words, ${model.topics} topics`);
  console.log(
    `Full model ${kB(gzipSync(library.saveModel(model)))} gzipped; compact ${kB(file)}, or ${kB(gzipSync(file))} gzipped`,
  );
  console.log(`Same top topic for ${percent(same, tops.length)} of ${tops.length} new texts`);
}

/** Names each topic for the label that has most of it in training, and scores the first tag of new texts. */
async function measureTags() {
  const labels = [...new Set(training.map(({ label }) => label))];
  const totals = indices(model.topics).map(() => labels.map(() => 0));
  training.forEach(({ label }, d) =>
    documentTopics(model, d).shares.forEach((share, k) => (totals[k][labels.indexOf(label)] += share)),
  );
  const named = { ...model, names: totals.map((row) => labels[largest(row, 1)[0]]) };
  const tags = await tagTexts(named, fresh);
  const tagged = indices(fresh.length).filter((d) => tags[d].length > 0);
  const right = tagged.filter((d) => tags[d][0].name === fresh[d].label).length;
  console.log(
    `Tags for ${percent(tagged.length, fresh.length)} of new texts; the first is the label for ${percent(right, tagged.length)}`,
  );
}

/** The usual baseline, written apart from the index: cosines of all words' (1 + log tf) x idf. */
function tfIdfNeighbours({ offsets, words, counts }: SparseCounts): (d: number) => number[] {
  const D = offsets.length - 1;
  const holders: [document: number, weight: number][][] = [];
  const frequencies: number[] = [];
  for (const w of words) frequencies[w] = (frequencies[w] ?? 0) + 1;
  const vectors = indices(D).map((d) => {
    const own = Array.from(words.subarray(offsets[d], offsets[d + 1]));
    const weights = own.map(
      (w, i) => (1 + Math.log(counts[offsets[d] + i])) * (1 + Math.log((1 + D) / (1 + frequencies[w]))),
    );
    const length = Math.hypot(...weights);
    own.forEach((w, i) => (holders[w] ??= []).push([d, weights[i] / length]));
    return own.map((w, i) => [w, weights[i]]);
  });
  return (d) => {
    const scores = new Float64Array(D);
    for (const [w, weight] of vectors[d])
      for (const [other, theirs] of holders[w]) scores[other] += weight * theirs;
    scores[d] = 0;
    return largest(scores, 5).filter((other) => scores[other] > 0);
  };
}

/** A missing neighbour counts as a wrong one. */
async function measureRelated(name: string, documents: typeof all) {
  const stored = library.saveIndex(await library.buildIndex(model, documents));
  const index = loadIndex(stored, compact);
  // The baseline has a vocabulary of its own, made of these very texts.
  const baseline = tfIdfNeighbours(await library.buildCorpus(documents));
  const precision = (labelsNear: (d: number) => string[]) => {
    const hits = documents.map(({ label }, d) => labelsNear(d).filter((other) => other === label).length);
    return (sum(hits) / hits.length / 5).toFixed(3);
  };
  const ours = precision((d) => index.relatedToId(documents[d].id).map(({ id }) => all[Number(id)].label));
  const theirs = precision((d) => baseline(d).map((other) => documents[other].label));
  const size = Math.round(stored.length / documents.length);
  console.log(
    `Precision at 5 among ${documents.length} ${name} texts: ${ours}; TF-IDF ${theirs}. ${size} bytes a text`,
  );
  return index;
}

/** Repeats an index's documents up to 100,000. Each word is then in the same share of them, which sets a query's work. */
async function measureSpeed({ data }: library.DocumentIndex) {
  const D = 100_000;
  function repeated({ offsets, words, counts }: SparseCounts) {
    const builder = new CountsBuilder(Math.ceil(D / data.ids.length) * words.length);
    for (let row = 0; row < D; row++) {
      const d = row % data.ids.length;
      for (let i = offsets[d]; i < offsets[d + 1]; i++) builder.add(words[i], counts[i]);
      builder.endDocument();
    }
    return builder.build();
  }
  const frequencies = data.frequencies.map((count) => (count * D) / data.ids.length);
  const large = {
    ...data,
    frequencies,
    ids: indices(D).map(String),
    words: repeated(data.words),
    topics: repeated(data.topics),
  };
  const stored = library.saveIndex(createIndex(large));
  async function time(name: string, runs: number, work: (i: number) => unknown) {
    const before = process.cpuUsage();
    for (let i = 0; i < runs; i++) await work(i);
    const { user, system } = process.cpuUsage(before);
    console.log(
      `At ${D} documents, ${name}: ${((user + system) / 1000 / runs).toFixed(1)} ms of processor time`,
    );
  }
  await time('loading', 1, () => loadIndex(stored, compact));
  const [small, full] = [loadIndex(stored, compact), loadIndex(stored, model)];
  await time('a query by id', 500, (i) => small.relatedToId(i));
  await time('by text, with webtopics/infer', 500, (i) => small.relatedToText(fresh[i % fresh.length].text));
  await time('by text, with webtopics', 500, (i) => full.relatedToText(fresh[i % fresh.length].text));
}

await measureCompact();
await measureTags();
await measureRelated('new', fresh);
await measureSpeed(await measureRelated('training', training));
