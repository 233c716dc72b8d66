import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { themedCsv } from '../demo/samples.ts';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { CSV, modelAt } from './samples.ts';

const MODEL = 'fine/model.safetensors';

async function fitted(options = '') {
  const space = workspace({ 'rows.csv': themedCsv(90), 'other.csv': CSV.replaceAll('body', 'text') });
  await space.run(
    `webtopics fit rows.csv -k 8 --starts 1 --seed-words Space=planet --out fine --export tree ${options}`,
  );
  return space;
}

export function merging() {
  test('the tree is printed and exported, and a cut gives its branches', async () => {
    const space = await fitted();
    expect((await space.run(`webtopics tree ${MODEL}`)).stdout).toMatch(
      /% {2}\+ .* topics\)\n +0 .* Space: /,
    );
    const { branches } = JSON.parse((await space.run(`webtopics tree ${MODEL} --branches 3 --json`)).stdout);
    const rows = csvRecords(space.read('fine/tree.csv'));
    expect(rows.filter(({ parent }) => !parent).map(({ words }) => words)).toEqual(
      branches.map(({ words }) => words.join(', ')),
    );
    expect(rows.find(({ topic }) => topic === '0').name).toBe('Space');

    await space.run(`webtopics merge ${MODEL} rows.csv --topics 3 --out broad`);
    expect([...modelAt(space, 'broad').topicSizes]).toEqual(
      branches.map(({ size }) => expect.closeTo(size, 4)),
    );
    const tops = csvRecords(space.read('broad/documents.csv')).map((row) => row.top_topic);
    expect([new Set(tops).size, tops]).toEqual([3, tops.map((_, d) => tops[d % 3])]);
    expect(space.read('broad/report.html')).toContain('merged 8 topics into 3');
  });

  test('without input only the model is written, and other input is refused', async () => {
    const space = await fitted();
    await space.run(`webtopics merge ${MODEL} --join 1,2 --join 3,4,5 --out joined`);
    expect([readdirSync(space.path('joined')), modelAt(space, 'joined').topics]).toEqual([
      ['model.safetensors'],
      5,
    ]);
    expect((await space.run(`webtopics merge ${MODEL} other.csv -k 2`)).stderr).toMatch(
      /Give the corpus that the model/,
    );
    expect(await space.run(`webtopics merge ${MODEL} --join 1,8`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Each topic in --join must be from 0 to 7'),
    });
  });

  test("a streamed model's documents are inferred", async () => {
    const space = await fitted('--method online');
    expect((await space.run(`webtopics merge ${MODEL} rows.csv --join 1,2 --out joined`)).code).toBe(0);
    expect(csvRecords(space.read('joined/documents.csv'))).toHaveLength(90);
  });
}
