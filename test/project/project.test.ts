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
