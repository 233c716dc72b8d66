import { expect, test, vi } from 'vitest';
import { createProject, fileFrom, openProject, readInput, saveModel } from '../../src/index.ts';
import * as fitting from '../../src/models/fit.ts';
import { withFields } from '../../demo/worker/wording.ts';
import { addresses, paragraphs } from '../support/addresses.ts';

vi.mock('../../src/models/fit.ts', { spy: true });

const inputOf = (texts) => readInput(fileFrom('texts.json', JSON.stringify(texts.map((text) => ({ text })))));
const short = await inputOf(paragraphs(40));

test('long texts are cut into passages, unless that is declined or they continue a model of whole texts', async () => {
  const long = await inputOf(addresses(20).map(({ text }) => text));
  const isCut = async (input, options?) =>
    (await (await createProject(input, options)).corpus()).passages !== undefined;
  expect([await isCut(long), await isCut(short), await isCut(long, { text: { passages: false } })]).toEqual([
    true,
    false,
    false,
  ]);
  const from = await (await createProject(long, { text: { passages: false }, fit: { topics: 2 } })).fit();
  expect(await isCut(long, { fit: { from } })).toBe(false);
});

test('looking at the first texts reads none of them twice', async () => {
  let reads = 0;
  async function* counting() {
    for await (const row of short.documents) yield (reads++, row);
  }
  const project = await createProject({ ...short, documents: { [Symbol.asyncIterator]: counting } });
  expect((await project.corpus()).ids).toHaveLength(reads);
});

test('a refit keeps names, can be undone, and is stored whole', async () => {
  const project = await createProject(short, { name: 'Addresses', fit: { topics: 3, method: 'online' } });
  const first = await project.fit();
  project.setNames(['One', '', 'Three']);
  project.setSettings({ ...project.data.settings, text: { stopWords: ['government'] } });
  const second = await project.fit({ refit: true });
  expect(second.vocabulary).not.toContain('government');
  expect(second.training.documents).toBe(first.training.documents);

  const opened = await openProject(fileFrom('p.webtopics', await project.save()));
  expect(opened.data).toMatchObject({
    name: 'Addresses',
    settings: project.data.settings,
    fit: { names: ['One', '', 'Three'] },
  });
  expect(saveModel(opened.data.fit.model)).toEqual(saveModel(second));
  project.undo();
  expect(project.data.fit.model).toBe(first);
});

test("the stability check fits with the model's seed words", async () => {
  const seedWords = [[], ['war']];
  const project = await createProject(short, { fit: { topics: 3, seedWords } });
  await project.fit();
  await project.checkStability({ seeds: 1 });
  expect(vi.mocked(fitting.fitRepeatedly).mock.lastCall[1]).toMatchObject({ seedWords });
  expect(project.data.fit.stability.byTopic).toHaveLength(3);
});

test("the workbench's wording names fields, and drops advice about options that it lacks", async () => {
  const failure = (promise) => promise.then(expect.unreachable, ({ parts }) => withFields(parts));
  expect(await failure(createProject(short, { fit: { maxPasses: 0 } }))).toBe(
    '“Most passes” must be a whole number of at least 1, but is 0.',
  );
  const counts = await readInput(fileFrom('a.ldac', '1 0:1\n'));
  expect(counts.notes.join()).toMatch(/by their numbers\. .*vocabulary/);
  expect(counts.messages.map(withFields).join()).toMatch(/by their numbers\.$/);
});

const tokenizer = (text) => text.match(/\S{4}/g) ?? [];
const reopen = async (project, options?) =>
  openProject(fileFrom('p.webtopics', await project.save()), options);

test('a tokeniser is used as soon as it is set, and must be given again to prepare a saved project anew', async () => {
  const project = await createProject(short, { fit: { topics: 2, maxPasses: 2 } });
  await project.corpus();
  project.setSettings({ text: { tokenizer } });
  await expect((await reopen(project)).corpus()).rejects.toThrow('Open it with tokenizer');
  const { vocabulary } = await project.fit();
  expect(vocabulary.every((word) => word.length === 4)).toBe(true);

  const change = (opened) =>
    opened.setSettings({ text: { ...opened.data.settings.text, stopWords: ['zzzz'] } });
  const without = await reopen(await reopen(project));
  expect((await without.fit({ refit: true })).vocabulary).toEqual(vocabulary);
  change(without);
  await expect(without.fit({ refit: true })).rejects.toThrow('Open it with tokenizer');

  const given = await reopen(project, { tokenizer });
  expect((await given.data.fit.model.infer([vocabulary[0]])).knownTokens[0]).toBe(1);
  change(given);
  expect((await given.fit({ refit: true })).vocabulary).toEqual(vocabulary);
  await expect(reopen(await createProject(short), { tokenizer })).rejects.toThrow('built-in tokeniser');
});

test('setSettings copies what it is given, keeps a part that is left out, and refuses others', async () => {
  const project = await createProject(short);
  const settings = { text: { stopWords: ['war'] }, fit: { topics: 2, maxPasses: 2 } };
  project.setSettings(settings);
  settings.fit.topics = 6;
  settings.text.stopWords.push('peace');
  expect(project.data.settings.text).toEqual({ stopWords: ['war'] });
  project.setSettings({ text: { stem: true } });
  expect(await project.fit()).toMatchObject({ topics: 2, text: { stemmers: ['en'] } });
  for (const wrong of [{ topics: 3 }, { fit: null }, undefined])
    expect(() => project.setSettings(wrong)).toThrow(expect.objectContaining({ code: 'invalid-option' }));
});

test("a fit's signal stops the reading of its texts", async () => {
  const control = new AbortController();
  let reads = 0;
  async function* slowly() {
    for await (const row of short.documents) {
      if (++reads === 3) control.abort();
      if (reads < 10) await new Promise((resolve) => setTimeout(resolve, 60));
      yield row;
    }
  }
  const source = { ...short, documents: { [Symbol.asyncIterator]: slowly } };
  const project = await createProject(source, {
    text: { passages: false },
    fit: { topics: 2, maxPasses: 1 },
  });
  await expect(project.fit({ signal: control.signal })).rejects.toMatchObject({ code: 'aborted' });
  await new Promise((resolve) => setTimeout(resolve, 600));
  expect(reads).toBeLessThan(6);
  expect((await project.fit()).topics).toBe(2);
});

test('a project that updates a model online can be saved and opened', async () => {
  const from = await (
    await createProject(await inputOf(paragraphs(40, 1)), { fit: { topics: 2, method: 'vb' } })
  ).fit();
  const project = await createProject(short, { fit: { from, method: 'online' } });
  const { vocabulary } = await project.fit();
  expect((await reopen(project)).data.fit.corpus.vocabulary).toEqual(vocabulary);
});

test("the workbench's advice can be followed on the page", async () => {
  const failure = (input, options?) =>
    createProject(input, options)
      .then((project) => project.fit())
      .then(expect.unreachable, ({ parts }) => withFields(parts));
  const stopWords = await inputOf(['the and of', 'of the']);
  expect(await failure(stopWords)).toMatch(/To keep them, turn off “Remove the language’s stop words”\.$/);
  expect(await failure(stopWords, { text: { stopWords: ['x'] } })).toMatch(
    / and list fewer words in “Words to remove”\.$/,
  );
  expect(await failure(short, { fit: { alpha: 0 } })).toBe(
    '“Alpha” must be a number from 0.000001 to 1000000, but is 0.',
  );
  const counts = await readInput(fileFrom('a.ldac', '2 0:1.5 1:2\n'));
  expect(await failure(counts, { fit: { method: 'ratm' } })).toMatch(
    /Give the texts themselves, or choose another model\.$/,
  );
  expect(await failure(counts, { fit: { method: 'gibbs' } })).toMatch(
    /Round the counts, or choose another method\.$/,
  );
  const lines = await readInput(fileFrom('a.txt', 'One line\nAnother'));
  expect(withFields(lines.messages[0])).toMatch(/To read it as one, set “Format” to “[^”]+”\.$/);
});
