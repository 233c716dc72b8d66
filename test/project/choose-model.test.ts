import { expect, test, vi } from 'vitest';
import { createProject, openProject, fileFrom } from '../../src/index.ts';
import * as fitting from '../../src/models/fit.ts';
import { chooseModel } from '../../src/project/choose-model.ts';
import { planted, plantedShort } from '../support/planted.ts';

vi.mock('../../src/models/fit.ts', { spy: true });

const { corpus } = plantedShort();
const projectOf = (fit = {}) =>
  createProject({ kind: 'counts', corpus, notes: [] }, { fit: { topics: 5, ...fit } });

test('held-out words decide between texts of the same length', async () => {
  const choose = (alpha) => chooseModel(plantedShort({ length: 15, alpha }).corpus, { topics: 5 });
  expect(await choose(1e-4)).toMatchObject({
    method: 'mixture',
    reason: expect.stringContaining('held-out'),
  });
  expect(await choose(0.5)).toMatchObject({ method: 'cvb0', reason: expect.stringContaining('held-out') });
  expect(await choose(0.5)).toEqual(await choose(0.5));
});

test('long texts get LDA, and a few short ones the mixture, without a fit', async () => {
  vi.mocked(fitting.fit).mockClear();
  const [long, few] = [planted({ length: 200, eta: 1 }), plantedShort({ documents: 20 })];
  expect((await chooseModel(long.corpus, { topics: 5 })).method).toBe('cvb0');
  expect((await chooseModel(few.corpus, { topics: 5 })).method).toBe('mixture');
  expect(fitting.fit).not.toHaveBeenCalled();
});

test('a project chooses and says why, and a refit keeps the model', async () => {
  const project = await projectOf();
  expect((await project.fit()).training).toMatchObject({
    method: 'mixture',
    notes: [expect.stringMatching(/^A mixture.*perplexity/)],
  });
  const opened = await openProject(fileFrom('a.webtopics', await project.save()));
  expect(opened.data.settings.fit.method).toBe('auto');
  expect((await opened.fit({ refit: true })).training).toMatchObject({ method: 'mixture', notes: [] });
  expect((await project.searchTopics({ topics: [2, 5], seeds: 2 })).reason).toContain('A mixture');
  expect((await project.searchTopics({ topics: [5], seeds: 2, alpha: 0.2 })).reason).not.toContain('chosen');
});

test('naming a model, a method or an option of one, or continuing, leaves no choice', async () => {
  const from = await fitting.fit(corpus, { topics: 5 });
  for (const named of [{ model: 'lda' }, { method: 'cvb0' }, { eta: 0.1 }, { alpha: 0.1 }, { from }])
    expect((await (await projectOf(named)).fit()).training).toMatchObject({ method: 'cvb0', notes: [] });
});

test('settings without a method, as earlier projects stored them, mean LDA', async () => {
  const project = await projectOf();
  project.setSettings({ text: {}, fit: { topics: 5 } });
  expect((await project.fit()).kind).toBe('lda');
});
