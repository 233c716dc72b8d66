import { expect, test } from 'vitest';
import { createProject, fileFrom, openProject, readInput } from '../../src/index.ts';
import { themedCsv } from '../demo/samples.ts';

const input = await readInput(fileFrom('themes.csv', themedCsv(90)));

const SEEDS = { Baking: ['bread'], Space: ['planet'], Music: ['violin'] };

/** Topics on baking, space and music, in that order. */
async function fitted(fit = {}) {
  const project = await createProject(input, {
    fit: { topics: 3, method: 'cvb0', starts: 1, seedWords: SEEDS, ...fit },
  });
  await project.fit();
  return project;
}

const seedsOf = ({ fit }) => fit.seedWords.map((list) => (list.words ?? list).join());
const wordsOf = (model, k) => model.topWords(k).map(({ word }) => word);
function edit(project, text, fit = {}) {
  project.setSettings({ text, fit: { ...project.data.settings.fit, ...fit } });
}

test('a merge takes names, seeds and priors along, and leaves other edits waiting', async () => {
  const project = await fitted({ alpha: [0.1, 0.2, 0.4] });
  await project.checkStability({ seeds: 1 });
  edit(project, { stopWords: ['comet'] }, { seedWords: { ...SEEDS, Music: ['violin', 'opera'] } });
  const merged = await project.mergeTopics({ groups: [[0, 1]] });
  const { fit, settings } = project.data;
  expect(merged.names).toEqual(['Space + Baking', 'Music']);
  expect([fit.stability, merged.vocabulary.includes('comet')]).toEqual([undefined, true]);
  expect([seedsOf(fit.settings), seedsOf(settings)]).toEqual([
    ['bread,planet', 'violin'],
    ['bread,planet', 'violin,opera'],
  ]);
  expect(settings.fit).toMatchObject({ topics: 2, alpha: [expect.closeTo(0.3), 0.4] });

  project.setNames(['Mine', 'Music']);
  const reopened = await openProject(fileFrom('a.webtopics', await project.save()));
  const refitted = await reopened.fit({ refit: true });
  expect([refitted.names, refitted.vocabulary.includes('comet')]).toEqual([['Mine', 'Music'], false]);
});

test('undo keeps what was typed before and after a merge, and can itself be undone', async () => {
  const project = await fitted();
  const first = project.data.fit.model;
  edit(project, { stopWords: ['comet'] }, { seedWords: [['bread', 'oven'], ['planet'], ['violin']] });
  await project.mergeTopics({ groups: [[0, 1]] });
  project.setNames(['Both', 'Opera']);
  edit(project, { stopWords: ['comet', 'moon'] }, { seedWords: [['bread'], ['violin', 'opera']] });
  project.undo();
  expect(project.data.fit.model).toBe(first);
  expect(project.data.fit.names).toEqual(['Baking', 'Space', 'Opera']);
  expect(project.data.settings).toMatchObject({ text: { stopWords: ['comet', 'moon'] }, fit: { topics: 3 } });
  expect(seedsOf(project.data.settings)).toEqual(['bread,oven', 'planet', 'violin,opera']);
  project.undo();
  expect([project.data.fit.names, seedsOf(project.data.settings)]).toEqual([
    ['Both', 'Opera'],
    ['bread', 'violin,opera'],
  ]);
});

test.each([['bread'], ['planet'], ['violin']])(
  'the half with the seed word %s keeps the number and name',
  async (seed) => {
    const project = await fitted({ topics: 1, seedWords: { All: [seed] } });
    const split = await project.splitTopic(0);
    expect(split.names).toEqual(['All', '']);
    const w = split.vocabulary.indexOf(seed);
    expect(split.wordCounts[2 * w]).toBeGreaterThan(split.wordCounts[2 * w + 1]);
    project.setNames(['One', 'Two']);
    project.undo();
    expect(project.data.fit.names).toEqual(['All']);
  },
);

test('a cut infers the documents again, and the exports can be made of it and of a split', async () => {
  const project = await fitted({ method: 'ratm' });
  const cut = await project.mergeTopics({ topics: 2 });
  expect(cut.docTopic).toEqual((await cut.infer(project.data.fit.corpus)).docTopic);
  expect(wordsOf(await project.splitTopic(0), 1)).toEqual(wordsOf(cut, 1));
  for (const file of project.exports().slice(1))
    for await (const chunk of file.chunks()) expect(chunk).not.toContain('NaN,');
});

test('a refused or aborted change leaves the project as it was', async () => {
  const project = await fitted();
  const { data } = project;
  const signal = AbortSignal.abort();
  await expect(project.splitTopic(3)).rejects.toThrow(/topic must be a whole number from 0 to 2/);
  await expect(project.splitTopic(0, { signal })).rejects.toThrow(/abort/i);
  await expect(project.mergeTopics({ groups: [[0, 1]], signal })).rejects.toThrow(/abort/i);
  expect([project.data === data, project.canUndo]).toEqual([true, false]);
});
