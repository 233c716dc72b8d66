// A short random walk in two real tabs. walk.test.ts takes many more steps, without a browser.
import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/random.ts';
import { button, openTab } from './audit.ts';
import {
  CSV,
  fillStorage,
  findTopics,
  give,
  nameField,
  projectId,
  saved,
  secondTab,
  siteUrl,
  topics,
  visit,
} from './harness.ts';

const STEPS = 14;

test('every name that was typed in either tab is in a stored project at the end', async () => {
  const random = createRandom(3, 'browser walk');
  const pick = (list) => list[Math.floor(random() * list.length)];
  const first = await visit();
  await give(first, CSV);
  await findTopics(first);
  await first.getByText('topics came back').waitFor();
  await saved(first);
  const tabs = [first, await secondTab(first)];
  const [typed, projects] = [[], new Set([projectId(first)])];

  async function name(tab) {
    typed.push(`[${typed.length}]`);
    await nameField(tab).fill((await nameField(tab).inputValue()) + typed.at(-1));
  }
  const actions = {
    name: (tab) => name(tab).then(() => saved(tab)),
    async 'name with the storage full'(tab) {
      await fillStorage(tab);
      await name(tab);
      await button(tab, 'New or open').click();
      await button(tab, 'Stay').click();
      await fillStorage(tab, false);
      await button(tab, 'Try again').click();
      await saved(tab);
    },
    async fit(tab) {
      await findTopics(tab, pick([2, 3]));
      await tab.getByText('random starts').waitFor();
      await saved(tab);
    },
    async reload(tab) {
      const id = projectId(tab);
      await tab.reload();
      await topics(tab);
      expect(projectId(tab)).toBe(id);
    },
  };
  const taken = new Set();
  for (let step = 0; step < STEPS; step++) {
    const [tab, action] = [pick(tabs), pick(Object.keys(actions))];
    await topics(tab);
    await actions[action](tab);
    taken.add(action);
    projects.add(projectId(tab));
  }

  let found = '';
  for (const id of projects) {
    await first.goto(`${siteUrl}?project=${id}`);
    await openTab(first, 'Fits');
    found += await first.locator('.fits').textContent();
  }
  expect([taken.size, projects.size > 1]).toEqual([4, true]);
  expect(typed.filter((token) => !found.includes(token))).toEqual([]);
});
