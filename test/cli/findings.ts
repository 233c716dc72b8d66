import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { tokensOf } from '../support/planted.ts';
import { CHANGING, plantWording } from '../support/planted-wording.ts';

const corpus = plantWording({
  texts: 480,
  length: 60,
  metadata: (t) => ({
    ...CHANGING.metadata(t),
    speaker: `s${t % 16}`,
    party: t % 16 < 8 ? '=left' : 'right',
  }),
  alpha: (_, random) => [0.3, 0.15, 0.15, 0.15, ...(random() < 0.3 ? [1, 1] : [0.03, 0.03])],
  reword: (k, row, random) =>
    (k === 0 && row.speaker === 's0' && random() < 0.3 && 'habit') || CHANGING.reword(k, row, random),
});
const ROWS = tokensOf(corpus)
  .map((tokens, d) => JSON.stringify({ ...corpus.metadata[d], text: tokens.join(' ') }))
  .join('\n');

export function findings() {
  test('work on the folder of a fit, and write tables and charts', async () => {
    const space = workspace({ 'rows.jsonl': ROWS });
    await space.run('webtopics fit rows.jsonl --topics 6 --out out');
    const run = (line) => space.run(`webtopics ${line}`);
    const [byYear, eachText, links, labels, missing] = await Promise.all([
      run('words out --by year --out years'),
      run('words out --by party --no-cluster --out parties'),
      run('correlations out --json --out links'),
      run('agreement out --by party --out labels'),
      run('words out --by month'),
    ]);
    expect(byYear.stdout).toMatch(/^ {2}2000: (email, modem|modem, email)$/m);
    expect(readdirSync(space.path('years'))).toContainEqual(expect.stringMatching(/^words-\d-by-year.svg$/));
    const distinctive = csvRecords(space.read('years/words-by-year.csv')).filter(
      ({ list }) => list === 'distinctive',
    );
    expect(distinctive).toHaveLength(6);

    expect(eachText.stdout).toContain('=left: habit');
    expect(space.read('parties/words-by-party.csv')).toContain(",'=left,");
    const bySpeaker = await run('words out --by party --out parties');
    expect(bySpeaker.stdout).not.toContain('=left');
    expect(bySpeaker.stderr).toMatch(
      /same "speaker" count as one.*only 16 values.*Left from an earlier run/s,
    );

    expect(JSON.parse(links.stdout)).toMatchObject({ links: { length: 1 }, matrix: { length: 6 } });
    expect(csvRecords(space.read('links/correlations.csv'))).toHaveLength(1);
    expect(space.read('links/network.svg')).toContain('Topics that occur together');
    expect(labels.stdout).toMatch(/^NMI is 0\.0\d\d over 480 texts/);
    expect(csvRecords(space.read('labels/agreement-with-party.csv'))).toHaveLength(6);
    expect(missing).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('It has year, speaker, party'),
    });
  });
}
