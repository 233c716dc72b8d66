import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { CSV, FIT, FOLDER, modelAt, TEXTS } from './samples.ts';

/** Makes the command send itself SIGKILL before the nth rename or removal whose paths match a pattern. */
const KILLER = `
const fs = require('node:fs');
let calls = 0;
for (const name of ['renameSync', 'rmSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    const matches = fs.existsSync(args[0]) && new RegExp(process.env.KILL_AT).test(args.join(' '));
    if (matches && ++calls === Number(process.env.KILL_CALL)) process.kill(process.pid, 'SIGKILL');
    return original(...args);
  };
}
require('node:module').syncBuiltinESMExports();`;

const killed = (line, pattern, call = 1) =>
  `export NODE_OPTIONS='-r ./killer.cjs' KILL_AT='${pattern}' KILL_CALL=${call}; ${line}`;
const listing = (space, folder) =>
  readdirSync(space.path(folder), { recursive: true, encoding: 'utf8' }).toSorted();
const filesIn = (space, folder) =>
  Object.fromEntries(
    readdirSync(space.path(folder), { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [name, readFileSync(space.path(`${folder}/${name}`))]),
  );
const isPartOf = (part, whole) => Object.keys(part).every((name) => whole[name]?.equals(part[name]));

const REFIT = 'webtopics fit rows.csv --topics 3 --out out';
let earlier;
let later;
const withEarlierFit = (files = {}) =>
  workspace({
    'killer.cjs': KILLER,
    'rows.csv': CSV,
    ...Object.fromEntries(Object.entries(earlier).map(([name, bytes]) => [`out/${name}`, bytes])),
    ...files,
  });

beforeAll(async () => {
  const space = workspace({ 'rows.csv': CSV });
  await Promise.all([space.run(`${FIT} --out first --export words`), space.run(REFIT)]);
  earlier = filesIn(space, 'first');
  later = filesIn(space, 'out');
});

describe.concurrent('a killed command', () => {
  test('leaves one fit in the folder, and one whole result, at every step of the export', async () => {
    let step = 1;
    for (; ; step++) {
      const space = withEarlierFit();
      const { code, signal } = await space.run(killed(REFIT, '^(?!.*probe)', step));
      if (code === 0) break;
      expect(signal).toBe('SIGKILL');
      const all = listing(space, 'out');
      const shown = filesIn(space, 'out');
      const staged = filesIn(space, `out/${all.find((name) => name.startsWith('unfinished-fit-'))}`);
      const newest = { ...shown, ...staged };
      expect(isPartOf(shown, earlier) || isPartOf(shown, later)).toBe(true);
      expect(isPartOf(earlier, shown) || isPartOf(later, newest)).toBe(true);
      if (step > 1) expect(newest['model.safetensors'].equals(later['model.safetensors'])).toBe(true);
      expect(all.filter((path) => basename(path).startsWith('.'))).toEqual([]);
    }
    expect(step).toBeGreaterThan(12);
  });

  test('never leaves old names beside new ones, and naming can be repeated', async () => {
    const NAME = 'webtopics name out 0=Orchard';
    const whole = withEarlierFit();
    await whole.run(NAME);
    const named = filesIn(whole, 'out');
    for (const step of ['out/report.html$', 'out/model.safetensors$', 'out/project.webtopics$']) {
      const space = withEarlierFit();
      expect((await space.run(killed(NAME, step))).signal).toBe('SIGKILL');
      const { 'project.webtopics': project, ...shown } = filesIn(space, 'out');
      expect([project.length > 0, isPartOf(shown, earlier) || isPartOf(shown, named)]).toEqual([true, true]);
      await space.run(NAME);
      expect(filesIn(space, 'out')).toEqual(named);
    }
  });

  test('keeps the model when killed before documents.csv is whole, and later runs leave it alone', async () => {
    const space = withEarlierFit();
    const fit = killed('webtopics fit rows.csv -k 4 --out out', 'documents.csv.partial');
    expect((await space.run(fit)).signal).toBe('SIGKILL');
    const partial = () => listing(space, 'out').find((name) => name.endsWith('documents.csv.partial'));
    expect(isPartOf(earlier, filesIn(space, 'out'))).toBe(true);
    const staging = join('out', partial(), '..');
    expect(modelAt(space, staging).topics).toBe(4);

    const before = listing(space, staging);
    expect((await space.run(`${REFIT} --resume`)).stderr).toContain(`${staging} is from a run`);
    expect((await space.run(REFIT)).code).toBe(0);
    expect(listing(space, staging)).toEqual(before);
  });

  test.for([
    ['infer', 'webtopics infer out/model.safetensors rows.csv --out texts/new/rows.csv', 'rows.csv.partial'],
    ['a checkpoint', `${FIT} --out texts/new --checkpoint-every 0`, 'checkpoint.safetensors.partial'],
    ['an export', `${FIT} --out texts/new`, 'documents.csv.partial'],
    ['the last rename', `${FIT} --out texts/new`, 'new/report.html$'],
  ])('leaves only visible files in %s, and they are never read as texts', async ([, line, pattern]) => {
    const space = withEarlierFit(FOLDER);
    expect((await space.run(killed(line, pattern))).signal).toBe('SIGKILL');
    expect(readdirSync(space.path('texts/new'))).toContainEqual(expect.stringMatching(/^unfinished-/));
    const { stdout, stderr } = await space.run('webtopics fit texts --topics 2 --json');
    expect(JSON.parse(stdout).corpus.texts).toBe(TEXTS.length);
    expect(stderr).toContain('Skipped the results of an earlier fit in texts/new');
  });
});

describe.concurrent('a second fit into a folder', () => {
  test("sets aside the first one's other exports, and leaves the user's files", async () => {
    const space = withEarlierFit({ 'out/notes.txt': 'mine' });
    await space.run(REFIT);
    expect(Object.keys(filesIn(space, 'out')).toSorted()).toEqual(
      [...Object.keys(later), 'notes.txt'].toSorted(),
    );
    const [aside, ...others] = readdirSync(space.path('out')).filter((name) => name.includes('-fit-'));
    expect(others).toEqual([]);
    expect(filesIn(space, `out/${aside}`)).toEqual({ 'topic-words.csv': earlier['topic-words.csv'] });
  });

  test('moves neither its input nor a file with no fit beside it', async () => {
    const space = withEarlierFit({ 'out/corpus.ldac': '2 0:1 1:2\n1 2:3\n', 'fresh/results.json': 'mine' });
    await space.run('webtopics fit out/corpus.ldac --topics 2 --out out');
    await space.run(`${FIT} --out fresh`);
    expect([space.read('out/corpus.ldac'), space.read('fresh/results.json')]).toEqual([
      '2 0:1 1:2\n1 2:3\n',
      'mine',
    ]);
  });

  test('keeps permissions, and links to another disk or a device', async ({ onTestFinished }) => {
    const space = withEarlierFit();
    const elsewhere = mkdtempSync(existsSync('/dev/shm') ? '/dev/shm/webtopics-' : space.path('other-'));
    onTestFinished(() => rmSync(elsewhere, { recursive: true }));
    writeFileSync(join(elsewhere, 'rows'), 'earlier', { mode: 0o600 });
    chmodSync(space.path('out/topics.csv'), 0o640);
    await space.run(`ln -sf ${elsewhere}/rows out/documents.csv; rm out/report.html`);
    symlinkSync('/dev/null', space.path('out/report.html'));
    expect((await space.run(REFIT)).code).toBe(0);
    expect(readFileSync(join(elsewhere, 'rows')).equals(later['documents.csv'])).toBe(true);
    expect(lstatSync(space.path('out/report.html')).isSymbolicLink()).toBe(true);
    const modes = ['documents.csv', 'topics.csv'].map(
      (name) => statSync(space.path(`out/${name}`)).mode & 0o777,
    );
    expect(modes).toEqual([0o600, 0o640]);
  });
});
