import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { ROOT } from '../package/support.ts';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { expectPrintPng } from '../support/png.ts';

test("the guide's commands run, and give what it says", async () => {
  const space = workspace();
  // The checkout has the package that the guide installs.
  mkdirSync(space.path('node_modules'));
  symlinkSync(join(ROOT, 'node_modules/@stdlib'), space.path('node_modules/@stdlib'));
  const blocks = marked
    .lexer(readFileSync(join(ROOT, 'docs/guide.md'), 'utf8'))
    .filter(({ lang }) => lang === 'sh');
  let notes = '';
  for (const { text } of blocks) {
    const { code, stderr } = await space.run(`set -e; ${text.replace(/^npm install .*/, '')}`);
    expect({ code, stderr }).toMatchObject({ code: 0 });
    notes += stderr;
  }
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
