import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { csvRecords } from '../support/csv.ts';
import { expectPrintPng } from '../support/png.ts';
import { readersFolder, runCommands } from './pages.ts';

test("the guide's commands run, and give what it says", async () => {
  const space = readersFolder();
  const { stderr: notes } = await runCommands(space, 'docs/guide.md');
  expect(notes).toMatch(/no row for 51 texts[^]*Kept 110 of 233 texts[^]*19 values/);

  const figure = 'findings/topic-0-by-year-and-party';
  expect(space.read(`${figure}.svg`)).toMatch(/Health and schools[^]*Democratic[^]*Republican/);
  expectPrintPng(readFileSync(space.path(`${figure}.png`)));
  const means = csvRecords(space.read(`${figure}.csv`));
  const shares = (isWanted) =>
    means.filter(({ year }) => isWanted(parseInt(year))).map(({ share }) => Number(share));
  expect(Math.max(...shares((year) => year < 1960))).toBeLessThan(0.05);
  expect(Math.min(...shares((year) => year >= 1990))).toBeGreaterThan(0.05);
  expect(means.find(({ year, party }) => year === '1990–1999' && party === 'Democratic')).toMatchObject({
    low: '',
    high: '',
  });

  const differences = csvRecords(space.read('findings/party-Republican-less-Democratic.csv'));
  expect(Number(differences[0].estimate)).toBeLessThan(0);
  expect(Number(differences[0].high)).toBeGreaterThan(0);
  expect(differences.filter((row) => row.adjusted_p < 0.05)).toEqual([]);
});
