import { expect, test } from 'vitest';
import { fileFrom, readInput } from '../../src/formats/index.ts';
import { createProject } from '../../src/project/open.ts';
import { themedCsv } from '../demo/samples.ts';

test.each([
  ['cvb0', { alpha: 'auto' }, ({ alpha }) => alpha[0]],
  ['vb', { eta: 3 }, ({ eta }) => eta[0]],
  ['em', { temperature: 0.3 }, ({ training }) => training.settings.temperature],
  ['mixture', { background: 0.8 }, ({ training }) => training.settings.background],
])('a refit by %s returns a cleared %j to its default', async (method, option, valueIn) => {
  const fit = { topics: 3, starts: 1, method };
  const project = await createProject(await readInput(fileFrom('themes.csv', themedCsv(30))), { fit });
  const usual = valueIn(await project.fit());
  project.setSettings({ fit: { ...fit, ...option } });
  expect(valueIn(await project.fit())).not.toBe(usual);
  project.setSettings({ fit });
  expect(valueIn(await project.fit({ refit: true }))).toBe(usual);
});
