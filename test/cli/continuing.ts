import { existsSync, readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { createProject, fileFrom, readInput } from '../../src/index.ts';
import { addresses, paragraphs } from '../support/addresses.ts';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { CSV, FIT, modelAt } from './samples.ts';

const jsonLines = (texts) => texts.map((text) => `${JSON.stringify({ text })}\n`).join('');
const SHORT = paragraphs(40);

export function continuing() {
  test.for(['cvb0', 'online'])(
    'under %s, long texts are cut into passages and keep a row each',
    async (method) => {
      const texts = addresses(20).map(({ text }) => text);
      const space = workspace({ 'long.jsonl': jsonLines(texts) });
      const line = `webtopics fit long.jsonl -k 3 --method ${method}`;
      expect((await space.run(`${line} --out cut`)).stderr).toMatch(/cut into passages.*--no-passages/);
      expect(csvRecords(space.read('cut/documents.csv'))).toHaveLength(texts.length);
      expect((await space.run(`${line} --no-passages --out whole`)).stderr).not.toContain('passages');
      expect(modelAt(space, 'whole').training.documents).toBe(texts.length);
    },
  );

  test('the command finds the topics that a project with the same defaults does', async () => {
    const content = jsonLines(addresses(20).map(({ text }) => text));
    const space = workspace({ 'long.jsonl': content });
    await space.run('webtopics fit long.jsonl -k 3 --out out');
    const project = await createProject(await readInput(fileFrom('long.jsonl', content)), {
      fit: { topics: 3 },
    });
    expect(modelAt(space, 'out').topicWord).toEqual((await project.fit()).topicWord);
  });

  test('--from keeps the limits on words and the dropping of duplicates', async () => {
    const space = workspace({ 'rows.jsonl': jsonLines([...SHORT, SHORT[0]]) });
    await space.run(
      'webtopics fit rows.jsonl -k 2 --max-words 300 --min-documents 6 --drop-duplicates --out first',
    );
    await space.run('webtopics fit rows.jsonl --from first/model.safetensors --out next');
    expect(modelAt(space, 'next').vocabulary).toEqual(modelAt(space, 'first').vocabulary);
    expect(csvRecords(space.read('next/documents.csv')).at(-1).status).toBe('duplicate');
  });

  test('an online model, continued on its file with a row added, counts each row once', async () => {
    const space = workspace({ 'rows.jsonl': jsonLines(SHORT.slice(1)), 'more.jsonl': jsonLines(SHORT) });
    await space.run('webtopics fit rows.jsonl -k 2 --method online --stem --out first');
    const { stderr } = await space.run('webtopics fit more.jsonl --from first/model.safetensors --out next');
    expect(stderr).toContain('Added 1 document and');
    expect(modelAt(space, 'next').training.documents).toBe(SHORT.length);
  });

  test.for(['cvb0', 'online'])(
    'under %s, --resume refuses another input or option and keeps the checkpoint',
    async (method) => {
      const space = workspace({ 'rows.csv': CSV, 'other.csv': CSV.replace('apple', 'wheel') });
      const line = `${FIT} --method ${method} --phrases --out out --tolerance 0`;
      const checkpoint = space.path('out/checkpoint.safetensors');
      const { child, result } = space.start(`${line} --max-passes 1000000 --checkpoint-every 0`);
      await vi.waitUntil(() => existsSync(checkpoint), { timeout: 60_000 });
      child.kill('SIGKILL');
      await result;
      const before = readFileSync(checkpoint);
      for (const [other, message] of [
        [line.replace('rows.csv', 'other.csv'), 'not the documents that the interrupted fit had'],
        [`${line} --seed 2`, '--seed cannot change'],
        [`${line} --stem`, '--stem cannot change'],
      ]) {
        const { code, stderr } = await space.run(`${other} --resume`);
        expect([code > 0, stderr]).toEqual([true, expect.stringContaining(message)]);
      }
      expect(readFileSync(checkpoint)).toEqual(before);
      expect(existsSync(space.path('out/model.safetensors'))).toBe(false);
      expect((await space.run(`${line} --max-passes 1 --resume`)).code).toBe(0);
    },
  );

  test('an online update drops duplicates if its model did', async () => {
    const space = workspace({
      'rows.jsonl': jsonLines(SHORT.slice(0, 60)),
      'more.jsonl': jsonLines([...SHORT.slice(60, 120), SHORT[60]]),
    });
    await space.run('webtopics fit rows.jsonl -k 2 --drop-duplicates --out first');
    const line = 'webtopics fit more.jsonl --from first/model.safetensors --method online';
    const { code, stderr } = await space.run(`${line} --out next --export all`);
    expect([code, stderr]).toEqual([0, expect.stringContaining('held in memory')]);
    expect(csvRecords(space.read('next/documents.csv')).at(-1).status).toBe('duplicate');
    expect(modelAt(space, 'next').documentLengths.at(-1)).toBe(0);
    await space.run(`${line} --no-drop-duplicates --out kept`);
    expect(csvRecords(space.read('kept/documents.csv')).at(-1).status).toBe('ok');
  });

  test('a streamed update knows its model’s rows under other text options, and no others', async () => {
    const [old, fresh] = [SHORT.slice(0, 100), SHORT.slice(100, 200)];
    const space = workspace({
      'old.jsonl': jsonLines(old),
      'new.jsonl': jsonLines([...fresh, ...old.slice(0, 7)]),
    });
    await space.run('webtopics fit old.jsonl -k 2 --out first');
    const { stderr } = await space.run(
      'webtopics fit new.jsonl --from first/model.safetensors --method online --stem',
    );
    expect(stderr).toMatch(/Added 100 documents.* rests on 200 documents. It had seen 7 of/);
  });

  /** Runs a fit until it has saved a new checkpoint. */
  async function interrupt(space, line) {
    const path = space.path('out/checkpoint.safetensors');
    const read = () => existsSync(path) && readFileSync(path, 'latin1');
    const before = read();
    const { child, result } = space.start(
      `${line} --out out --tolerance 0 --max-passes 1000000 --checkpoint-every 0`,
    );
    await vi.waitUntil(() => read() !== before, { timeout: 60_000 });
    child.kill('SIGKILL');
    await result;
  }

  test('--resume refuses a --from that the interrupted fit did not have', async () => {
    const space = workspace({ 'rows.csv': CSV });
    await space.run(`${FIT} --out a`);
    await space.run(`${FIT} --seed 2 --max-passes 1 --out b`);
    const resume = (from) =>
      space.run(`${FIT} --from ${from}/model.safetensors --out out --max-passes 1 --resume`);
    await interrupt(space, FIT);
    await interrupt(space, `${FIT} --resume`);
    expect((await resume('a')).stderr).toMatch(/--from cannot change.*did not set it/);
    await interrupt(space, `${FIT} --from a/model.safetensors`);
    await interrupt(space, `${FIT} --resume`);
    expect((await resume('b')).stderr).toMatch(/--from cannot change.*continued another model/);
    expect((await resume('a')).code).toBe(0);
  });

  test("--from the output folder's checkpoint continues it on another input", async () => {
    const space = workspace({ 'rows.csv': CSV, 'other.csv': CSV.replaceAll('apple', 'quince') });
    await interrupt(space, FIT);
    const { code } = await space.run('webtopics fit other.csv --from out/checkpoint.safetensors --out out');
    expect([code, modelAt(space, 'out').training.settings.continued]).toEqual([0, true]);
    expect(modelAt(space, 'out').vocabulary).toContain('quince');
  });

  test('help offers only what is taken, and says what is so', async () => {
    const { stdout } = await workspace({}).run('webtopics search --help');
    expect(stdout).not.toMatch(/ratm|--window|--concentration|--from|buildCorpus|The opposite/i);
    expect(stdout).toMatch(/--no-header\s+Reads the first row as data/);
    expect(stdout).toMatch(/--sheet[^-]*visible\s+one\s+with\s+the\s+most/);
  });
}
