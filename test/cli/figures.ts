import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { expectPrintPng } from '../support/png.ts';
import { CSV, FIT, TEXTS } from './samples.ts';

/** A character of a private plane, which no system's font has. */
const UNDRAWN = '\u{10FFF0}';

export function figures() {
  test('figures writes each chart three ways, and no PNG with boxes', async () => {
    const space = workspace({ 'rows.csv': CSV, 'drawn/topic-1-words.png': 'of an earlier run' });
    await space.run(`${FIT} --model ratm --id-column ticket --out out`);
    await space.run(`webtopics name out '0=Fruit <&>' '1=Cars ${UNDRAWN}'`);
    const { code, stderr } = await space.run('webtopics figures out --sentences T1 --out drawn');
    expect(code).toBe(0);
    expect(stderr).toMatch(new RegExp(`Did not write .*topic-1-words.png.* no font .* ${UNDRAWN}`));
    expect(existsSync(space.path('drawn/topic-1-words.png'))).toBe(false);
    expect(readdirSync(space.path('drawn')).filter((name) => name.endsWith('.svg'))).toHaveLength(6);
    expect(space.read('drawn/topic-0-words.svg')).toContain('Topic 0: Fruit &lt;&amp;&gt;');
    expect(csvRecords(space.read('drawn/map.csv'))[0].name).toBe('Fruit <&>');
    expectPrintPng(readFileSync(space.path('drawn/topic-0-words.png')));
    expect((await space.run('webtopics figures out --topic 2 --out drawn')).code).toBe(2);
  });

  test('search draws its curves, and replaces no input', async () => {
    const space = workspace({ 'search-coherence.csv': CSV });
    const line = 'webtopics search search-coherence.csv --topics 2,3 --seeds 2 --out';
    expect((await space.run(`${line} .`)).stderr).toContain('would replace an input');
    await space.run(`${line} drawn`);
    expect(csvRecords(space.read('drawn/search-stability.csv')).map(({ topics }) => topics)).toEqual([
      '2',
      '3',
    ]);
  });

  test.for(['cvb0', 'online'])(
    'under %s, a subset has its own rows and Methods, keeps a second fit out, and resumes only as itself',
    async (method) => {
      const files = Object.fromEntries(TEXTS.map((text, d) => [`texts/c${d % 3}_${1990 + d}.txt`, text]));
      const space = workspace({ ...files, 'regions.csv': 'country,region\nc0,North\nc1,South\nc2,North\n' });
      const line = `webtopics fit texts -k 2 --method ${method} --name-pattern "{country}_{year}" --metadata regions.csv --where region=North --out out`;
      const { child, result } = space.start(
        `${line} --where "year>=2000" --tolerance 0 --max-passes 1000000 --checkpoint-every 0`,
      );
      await vi.waitUntil(() => existsSync(space.path('out/checkpoint.safetensors')), { timeout: 60_000 });
      expect((await space.run(line)).stderr).toContain(`Another command (process ${child.pid} on`);
      child.kill('SIGKILL');
      await result;
      const resume = (year) =>
        space.run(`${line} --where "year>=${year}" --tolerance 0 --max-passes 5 --resume`);
      expect((await resume(2005)).stderr).toMatch(/not the documents that the interrupted fit had/);
      expect((await resume(2000)).stderr).toContain('Kept 13 of 30 texts');
      expect(readdirSync(space.path('out')).filter((name) => name.startsWith('in-use'))).toEqual([]);
      expect(space.read('out/report.html')).toContain('only the texts where region=North and year>=2000.');
      const rows = csvRecords(space.read('out/documents.csv'));
      expect(rows).toHaveLength(13);
      for (const { file, country, year, region } of rows)
        expect([file, region]).toEqual([`texts/${country}_${year}.txt`, 'North']);
      expect(new Set(rows.map((row) => row.country + row.top_topic)).size).toBe(2);
    },
  );
}
