import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { projectFile } from '../../src/cli/project-file.ts';
import { createProject, fileFrom, openProject, readInput, saveModel } from '../../src/index.ts';
import { blobOf } from '../../src/project/zip.ts';
import { THEMES, twoColumnCsv } from '../demo/samples.ts';

async function read(textColumn = 'text') {
  const input = await readInput(fileFrom('themes.csv', twoColumnCsv(60)), { textColumn });
  const documents = [];
  for await (const row of input.documents) documents.push(row);
  return { ...input, documents };
}

const NAMES = ['Baking', 'Space', 'Music'];
const themeOf = (model, k) => THEMES.findIndex((theme) => theme.includes(model.topWords(k)[0].word));
const namesByTheme = ({ data: { fit } }) =>
  NAMES.map((_, theme) => fit.names.filter((_name, k) => themeOf(fit.model, k) === theme).join(''));
const numbers = ({ data }) => [data.fit.number, data.otherFits.map(({ fit }) => fit.number)];
const reopen = async (project) => openProject(fileFrom('p.webtopics', await project.save()));

function fitWith(project, changes) {
  project.setSettings({ fit: { ...project.data.settings.fit, ...changes } });
  return project.fit();
}

async function named(fit = {}) {
  const project = await createProject(await read(), { fit: { topics: 3, method: 'cvb0', ...fit } });
  project.keepFits();
  const model = await project.fit();
  project.setNames(NAMES.map((_, k) => NAMES[themeOf(model, k)]));
  return project;
}

test('names go to the same topics of a fresh fit, not to a blend, and come back from an earlier fit', async () => {
  const project = await named();
  project.setSettings({ text: { stopWords: ['bread', 'comet'] } });
  await fitWith(project, { seed: 7 });
  expect(namesByTheme(project)).toEqual(NAMES);
  await fitWith(project, { topics: 2 });
  expect(project.data.fit.names.filter(Boolean)).toHaveLength(1);
  const reopened = await reopen(project);
  await fitWith(reopened, { topics: 3 });
  expect([namesByTheme(reopened), numbers(reopened)]).toEqual([NAMES, [4, [1, 2, 3]]]);
});

test('a topic that was named by its seed words and then renamed keeps the later name', async () => {
  const project = await named({ seedWords: { Sky: ['planet'] } });
  await project.fit();
  expect(namesByTheme(project)).toEqual(NAMES);
  await fitWith(project, { seedWords: { Stars: ['planet'] } });
  expect(namesByTheme(project)).toEqual(NAMES.with(1, 'Stars'));
  project.undo();
  expect(namesByTheme(project)).toEqual(NAMES);
});

test.each([true, false])('undo keeps later names and edits (refit: %s)', async (refit) => {
  const project = await named();
  const first = project.data.fit.model;
  project.setSettings({ text: { stopWords: ['comet'] } });
  await project.fit({ refit });
  project.setNames(project.data.fit.names.map((name) => name.replace('Space', 'Sky')));
  project.setSettings({ text: { stopWords: ['comet', 'moon'] } });
  project.undo();
  expect(project.data.fit.model).toBe(first);
  expect([namesByTheme(project), numbers(project)]).toEqual([NAMES.with(1, 'Sky'), [1, [2]]]);
  expect(project.data.settings.text).toEqual({ stopWords: ['comet', 'moon'] });
});

test('a fit comes back whole, with its own texts, names and waiting changes', async () => {
  const project = await named();
  const first = project.data.fit;
  project.setSource(await read('other'));
  expect((await reopen(project)).results().source.textColumns).toEqual(['text']);
  const second = await reopen(project);
  await second.fit();
  expect(second.data).toMatchObject({ source: { textColumns: ['other'] }, nextSource: undefined });
  second.setSettings({ text: { stopWords: ['oven'] } });

  const third = await openProject(fileFrom('p.webtopics', await blobOf(projectFile(second.data).chunks())));
  await third.returnToFit(1);
  expect(saveModel(third.data.fit.model)).toEqual(saveModel(first.model));
  expect(third.data.fit).toMatchObject({ names: first.names, corpus: { counts: first.corpus.counts } });
  expect(third.data.source.documents).toEqual(project.data.source.documents);
  await third.returnToFit(2);
  expect(third.data.settings.text).toEqual({ stopWords: ['oven'] });
  await expect(third.returnToFit(2)).rejects.toThrow('other fits');
});

test('the same rows read again are no change', async () => {
  const project = await named();
  project.setSource(await read('other'));
  project.setSource(await read('text'));
  expect(project.data.nextSource).toBeUndefined();
  expect(await project.corpus()).toBe(project.data.fit.corpus);
});

test('fits share their texts and corpus in the file, and a deleted one leaves nothing', async () => {
  const project = await named();
  await fitWith(project, { topics: 2 });
  const reopened = await reopen(project);
  const extra = async () => [...(await reopened.members()).keys()].filter((name) => name.startsWith('fits/'));
  await reopened.mergeTopics({ groups: [[0, 1]] });
  expect(await extra()).toEqual(['fits/1/model.safetensors', 'fits/2/model.safetensors']);
  reopened.deleteFit(2);
  await reopened.returnToFit(1);
  expect(await extra()).toEqual(['fits/3/model.safetensors']);
});

test('the opening of a project can be aborted', async () => {
  const file = fileFrom('p', readFileSync('test/demo/version-3.webtopics'));
  await expect(openProject(file, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'aborted' });
});

test('a project that was not asked to keep its fits stores one', async () => {
  const project = await createProject(await read(), { fit: { topics: 2, starts: 1 } });
  await project.fit();
  await project.fit();
  expect((await reopen(project)).data.otherFits).toBeUndefined();
});

test.each([1, 2])('a project of version %i becomes fit 1 of a list', async (version) => {
  const project = await openProject(fileFrom('p', readFileSync(`test/demo/version-${version}.webtopics`)));
  const { names, model } = project.data.fit;
  project.keepFits();
  await fitWith(project, { topics: 2 });
  const reopened = await reopen(project);
  await reopened.returnToFit(1);
  expect(reopened.data.fit).toMatchObject({ names, model: { wordCounts: model.wordCounts } });
});

test('the stored project of version 3 opens, with its other fits', async () => {
  const project = await openProject(fileFrom('p', readFileSync('test/demo/version-3.webtopics')));
  expect(numbers(project)).toEqual([3, [1, 2]]);
  expect(project.data).toMatchObject({
    fit: { origin: { step: 'fresh', from: 2 } },
    source: { textColumns: ['other'] },
    nextSource: { textColumns: ['text'] },
  });
  await project.returnToFit(1);
  expect([namesByTheme(project), project.data.source.textColumns]).toEqual([NAMES, ['text']]);
  await project.returnToFit(2);
  expect(project.data.fit.model.vocabulary).not.toContain('comet');
});

test('choices of columns do not stop the exports of texts that lack them', async () => {
  const project = await named();
  project.setComparison({ by: 'other', holding: ['other'] });
  project.setReportOptions({ reportColumns: ['other'] });
  project.setSource(await read('other'));
  await project.fit();
  for (const file of project.exports())
    expect((await blobOf(file.chunks())).size, file.name).toBeGreaterThan(0);
  await project.returnToFit(1);
  expect(project.results()).toMatchObject({
    comparison: { by: 'other' },
    report: { reportColumns: ['other'] },
  });
});
