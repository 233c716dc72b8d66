// The workbench's tutorial is in test/demo.
import { expect, test } from 'vitest';
import { csvRecords } from '../support/csv.ts';
import { node } from '../package/support.ts';
import { blocksOf, readersFolder, runCommands } from './pages.ts';

test.concurrent("the command's tutorial runs, and gives what it says", async () => {
  const space = readersFolder();
  const { stdout, stderr } = await runCommands(space, 'docs/tutorial-command.md');
  expect(stderr).toContain('cut into passages');
  expect(stdout).toMatch(/^Topic +Share +Top words[^]*reliable/);

  const [health, coldWar] = csvRecords(space.read('topics/topics.csv'));
  expect(health).toMatchObject({ name: 'Health', top_words: expect.stringContaining('medicare') });
  expect(coldWar).toMatchObject({ name: 'Cold War', top_words: expect.stringContaining('peace') });

  const means = csvRecords(space.read('figures/topic-1-by-year.csv'));
  expect(means.toSorted((a, b) => b.share - a.share)[0].year).toMatch(/^198/);
  const row = { status: 'ok', topic_9: expect.any(String) };
  expect(csvRecords(space.read('new.csv'))).toMatchObject([row, row]);
});

test.concurrent("the library's tutorial runs, and gives what it says", async () => {
  const space = readersFolder({ 'topics.mjs': blocksOf('docs/tutorial-library.md', 'js').join('\n') });
  const { stdout } = await node(space.path('.'), 'topics.mjs');
  expect(stdout).toMatch(/^0 health, [^]*^1 .*soviet/m);
  expect(stdout).toMatch(/topTopic: 0,\s+status: 'ok'[^]*unknown_words[^]*name: 'Health'/);

  const [eighties, ...later] = [...stdout.matchAll(/^\d{4}\S* (\d+)%$/gm)].map((match) => Number(match[1]));
  expect(later).toHaveLength(4);
  expect(eighties).toBeGreaterThan(Math.max(...later));
  expect(space.read('report.html')).toMatch(/^<!doctype html>/i);
});
