import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { themedRows } from '../demo/samples.ts';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';

export function effects() {
  test('gives tables, charts and a report by formula or by columns, and refuses clearly', async () => {
    const rows = themedRows(90).map(({ text }, i) =>
      JSON.stringify({
        text,
        party: i % 3 ? 'Whig' : '=Tory',
        speaker: `s${i % 15}`,
        year: 2000 + (i % 7),
        era: i % 7 < 3 ? 'early' : 'late',
      }),
    );
    const space = workspace({ 'rows.jsonl': rows.join('\n') });
    const run = (line) => space.run(`webtopics effects out ${line}`);
    await space.run('webtopics fit rows.jsonl -k 3 --starts 1 --out out');

    const byFormula = await run(`--formula 'party + year' --reference party=Whig --topic 0 --out a`);
    expect(byFormula.stdout).toMatch(/=Tory less Whig[^]*coefficient of year[^]*Methods: We regressed/);
    expect(byFormula.stderr).toContain('add --cluster speaker');
    expect(csvRecords(space.read('a/contrasts.csv'))[0]).toMatchObject({
      level: "'=Tory",
      reference: 'Whig',
    });
    expect(readdirSync(space.path('a'))).toEqual(
      expect.arrayContaining([
        'coefficients.csv',
        'curves.csv',
        'methods.txt',
        'topic-0-by-year.svg',
        'party-Tory-less-Whig.svg',
      ]),
    );

    const { means, contrasts, cluster } = JSON.parse(
      (await run('--by party --holding year --report --json')).stdout,
    );
    expect([means.length, contrasts.length, cluster]).toEqual([2, 3, 'speaker']);
    await space.run('webtopics name out 0=First');
    expect(space.read('out/report.html')).toContain('"holding":["year"]');

    const apart = await run(`--formula 'era * s(year, 3)' --report`);
    expect(apart.stdout).toMatch(/^--out and --json give the curves/);
    expect(space.read('out/report.html')).toContain('"column":"year","findings"');

    for (const [line, message] of [
      ['--by party --formula year', /either --by/],
      ['--formula year --holding party', /go with --by/],
      ['--by year --cluster party', /too few clusters/],
    ])
      expect((await run(line)).stderr).toMatch(message);
  });
}
