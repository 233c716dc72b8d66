import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CountStore } from '../../src/cli/count-store.ts';
import { createRandom } from '../../src/core/random.ts';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { CSV, FIT, modelAt, TEXTS, themeOf, THEMES } from './samples.ts';

const ONLINE = `${FIT} --method online`;
const ROWS = 25_000;
/** More rows than a piece or the report's sample, sorted by theme: three fifths are about the first. */
const sortedTheme = (d) => Number(d >= 0.6 * ROWS);
const SORTED = `ticket,body\n${Array.from({ length: ROWS }, (_, d) => `T${d},${TEXTS[3 * (d % 10) + 1 - sortedTheme(d)]}\n`).join('')}`;

export function streaming() {
  test('an online fit writes every row, is not swayed by their order, and says what rests on a sample', async () => {
    const space = workspace({ 'rows.csv': SORTED });
    const { stderr } = await space.run(`${ONLINE} --max-passes 2 --out out --export json,uci`);
    const { docTopic, topicSizes, training } = modelAt(space, 'out');
    expect([docTopic.length, training.documents]).toEqual([0, ROWS]);
    expect(topicSizes[0]).toBeCloseTo(0.6, 1);
    const rows = csvRecords(space.read('out/documents.csv'));
    expect(rows.map(({ ticket, top_topic }) => ticket + top_topic)).toEqual(
      Array.from({ length: ROWS }, (_, d) => `T${d}${sortedTheme(d)}`),
    );
    expect(JSON.parse(space.read('out/results.json')).documents).toHaveLength(ROWS);
    const sample = /a random sample: [\d,]+ of the 25,000 documents/;
    for (const text of [stderr, space.read('out/report.html')]) expect(text).toMatch(sample);

    const counts = await space.run('webtopics infer out/model.safetensors out/corpus.uci');
    expect(csvRecords(counts.stdout).map((row) => row.topic_0)).toEqual(rows.map((row) => row.topic_0));
  });

  test('the files of an online fit have the columns of any other, from standard input too', async () => {
    const space = workspace({ 'rows.csv': CSV });
    await space.run(`${FIT} --passages 5 --out held`);
    const { stderr } = await space.run('webtopics fit -k 2 --method online --passages 5 --out streamed', CSV);
    expect(stderr).not.toContain('sample');
    for (const name of ['documents.csv', 'passages.csv']) {
      const [held, streamed] = ['held', 'streamed'].map((folder) =>
        csvRecords(space.read(`${folder}/${name}`)).map((row) => ({ ...row, topic_0: 0, topic_1: 0 })),
      );
      expect(streamed).toEqual(held);
    }
  });

  test('an update adds documents and words, and counts a known word that is rare or spelt otherwise', async () => {
    const fruit = [...Array.from({ length: 12 }, () => 'pears quince'), ...Array(8).fill('gearbox clutch')];
    const space = workspace({ 'rows.csv': CSV, 'more.txt': [...fruit, 'melon'].join('\n') });
    await space.run(`${FIT} --stem --out first`);
    const { stderr } = await space.run(
      'webtopics fit more.txt --from first/model.safetensors --method online --out next',
    );
    expect(stderr).toContain(
      'Added 21 documents and 1 new word to the model, which now rests on 51 documents',
    );
    const [first, next] = ['first', 'next'].map((folder) => modelAt(space, folder));
    expect(next.vocabulary).toEqual([...first.vocabulary, 'quince']);
    expect(next.training.tokens).toBe(first.training.tokens + 41);
    const words = next.topWords(0, { count: 7 }).map(({ word }) => word);
    expect(words.toSorted()).toEqual([...THEMES[0], 'quince'].toSorted());
  });

  test('infer holds neither a long standard input nor its rows, and leaves no temporary file', async () => {
    const space = workspace({ 'rows.csv': CSV, 'temporary/.keep': '' });
    await space.run(`${FIT} --out out`);
    const long = `text,notes\n${Array.from({ length: 8000 }, (_, d) => `${TEXTS[d % 30]},${String(d).padEnd(10_000, '.')}\n`).join('')}`;
    const { stdout } = await space.run(
      'TMPDIR=temporary NODE_OPTIONS=--max-old-space-size=70 webtopics infer out/model.safetensors | cut -d, -f3,8 | tr -d .',
      long,
    );
    expect(stdout.trimEnd().split('\n').slice(1)).toEqual(
      Array.from({ length: 8000 }, (_, d) => `${d},${themeOf(d % 30)}`),
    );
    expect(readdirSync(space.path('temporary'))).toEqual(['.keep']);
  });

  test('the store gives every document back once, from memory and from disk', () => {
    const [store, documents, length] = [new CountStore(), 3000, 1000];
    store.add({
      offsets: Uint32Array.from({ length: documents + 1 }, (_, d) => d * length),
      words: new Uint32Array(documents * length).map((_, i) => i),
      counts: new Float32Array(documents * length).map((_, i) => i + 0.5),
    });
    const firsts = [];
    for (const { offsets, words, counts } of store.shuffled(createRandom(1, 'test'))) {
      expect(counts.every((count, i) => count === words[i] + 0.5)).toBe(true);
      firsts.push(...offsets.subarray(1).map((end) => words[end - length] / length));
    }
    const inOrder = Array.from({ length: documents }, (_, d) => d);
    expect(firsts).not.toEqual(inOrder);
    expect(firsts.toSorted((a, b) => a - b)).toEqual(inOrder);
  });
}
