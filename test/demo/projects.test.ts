import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { audit, button, openTab } from './audit.ts';
import {
  CSV,
  downloaded,
  file,
  fillStorage,
  findTopics,
  give,
  nameField,
  paste,
  projectId,
  saved,
  secondTab,
  topics,
  visit,
} from './harness.ts';
import { hostile, THEMES } from './samples.ts';

test('a saved project opens in another browser, and a damaged one changes nothing', async () => {
  const page = await visit();
  await give(page, CSV);
  await findTopics(page);
  await page.getByLabel('Name of topic 0').fill('First');
  const [before, project] = [await topics(page), await downloaded(page, 'Save project')];
  await openTab(page, 'Export');
  const files = unzipSync(await downloaded(page, 'Download all'));
  expect(Object.keys(files)).toEqual(await page.locator('.exports button').allTextContents());
  expect(Object.keys(files)).toEqual(
    expect.arrayContaining(['report.html', 'topics.csv', 'ldavis.json', 'corpus.mtx']),
  );

  const other = await visit();
  await give(other, file('themes.webtopics', project));
  expect(await topics(other)).toEqual(before);
  await openTab(other, 'Export');
  expect(new Uint8Array(await downloaded(other, 'documents.csv'))).toEqual(files['documents.csv']);
  await give(other, file('cut.webtopics', project.subarray(0, -100)));
  expect(await other.getByRole('alert').textContent()).toContain('damaged');
  expect(await topics(other)).toEqual(before);

  await button(other, /^Texts$/).click();
  await button(other, /^id$/).click();
  await other.locator('[aria-pressed=true]', { hasText: /^id$/ }).waitFor();
});

const LINES = THEMES.map((theme) => theme.join(' ')).join('\n');
const earlier = (page, name) => page.getByRole('button', { name, exact: true });
const toTexts = (page) => button(page, /^Texts$/).click();
const projectName = (page) => page.getByLabel('Project name');

async function named(name = 'Mine') {
  const page = await visit();
  await give(page, CSV);
  await findTopics(page);
  await page.getByText('topics came back').waitFor();
  await nameField(page).fill(name);
  await saved(page);
  return page;
}

test('a project without topics outlasts the opening of another, here or in a second tab', async () => {
  const page = await named();
  await button(page, 'New or open').click();
  await paste(page, LINES);
  await page.getByText('Text options').click();
  await page.getByLabel('Words to remove').fill('comet');
  await page.getByText('Editing…').waitFor();
  await earlier(page, 'themes').click();
  await topics(page);
  await button(page, 'New or open').click();
  await earlier(page, 'Pasted text').click();
  await page.getByText('Read 3 documents').waitFor();

  const second = await secondTab(page);
  await second.getByText('Read 3 documents').waitFor();
  await give(second, CSV);
  await expect.poll(() => projectName(second).inputValue()).toBe('themes (2)');
  await saved(second);
  await page.reload();
  await page.getByText('Read 3 documents').waitFor();
  expect(await page.getByLabel('Words to remove').inputValue()).toBe('comet');
  await second.reload();
  await second.getByText('Read 90 documents').waitFor();
});

test('a conflict makes a copy with its own name, says so, and projects can be renamed', async () => {
  const page = await named();
  const second = await secondTab(page);
  await nameField(second).fill('Theirs');
  await page.getByText('Another tab has changed this project').waitFor();
  expect(await page.getByText('Saved in this browser').count()).toBe(0);
  await button(page, 'Show its changes').click();
  await expect.poll(() => nameField(page).inputValue()).toBe('Theirs');
  await nameField(second).fill('Theirs still');
  await page.getByText('Another tab has changed this project').waitFor();
  await nameField(page).fill('Mine again');
  await page.getByText('is now a copy, “themes (copy)”').waitFor();
  await audit(page);
  await projectName(second).fill(hostile('project'));
  for (const [tab, names] of [
    [page, ['themes (copy)', 'Mine again']],
    [second, [hostile('project'), 'Theirs still']],
  ]) {
    await saved(tab);
    await tab.reload();
    expect([await projectName(tab).inputValue(), await nameField(tab).inputValue()]).toEqual(names);
  }
});

test('a double click deletes nothing, and a tab whose project is deleted says so and can keep it', async () => {
  const page = await named();
  const second = await secondTab(page);
  await topics(second);
  await button(second, 'New or open').click();
  await button(second, 'Delete').dblclick();
  await button(second, 'Delete it for good').dispatchEvent('click', { detail: 2 });
  await audit(second);
  await second.keyboard.press('Escape');
  await second.reload();
  await button(second, 'Delete').click();
  await button(second, 'Delete it for good').click();
  await page.getByText('has been deleted').waitFor();
  expect(await page.getByText('Saved in this browser').count()).toBe(0);
  await button(page, 'Keep it').click();
  await earlier(second, 'themes').click();
  expect(await nameField(second).inputValue()).toBe('Mine');
});

test('with the storage full, nothing is left without a question', async () => {
  const page = await visit();
  await give(page, CSV);
  await saved(page);
  await fillStorage(page);
  await page.getByLabel('Number of topics').fill('3');
  await button(page, 'Find topics').click();
  const found = await topics(page);
  await page.getByText('storage is full').waitFor();
  await button(page, 'New or open').click();
  await button(page, 'Stay').click();
  await give(page, file('lines.txt', LINES));
  const dialog = page.getByRole('alertdialog', { name: '“themes” is not saved' });
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(dialog, 'Save project').click(),
  ]);
  expect(download.suggestedFilename()).toBe('themes.webtopics');
  await button(page, 'Stay').click();
  await fillStorage(page, false);
  await button(page, 'Try again').click();
  await saved(page);
  await page.reload();
  expect(await topics(page)).toEqual(found);
});

test('the browser is asked to keep the storage, and Back returns to the project before', async () => {
  const page = await visit();
  await page.evaluate(() => void (navigator.storage.persist = async () => (window.wasAsked = true)));
  await give(page, CSV);
  await saved(page);
  expect(await page.evaluate('window.wasAsked')).toBe(true);
  const first = projectId(page);
  await paste(page, LINES);
  await page.getByText('Read 3 documents').waitFor();
  await saved(page);
  while (projectId(page) !== first) await page.goBack();
  await page.getByText('Read 90 documents').waitFor();
});

test('Cancel stops the opening of a project', async () => {
  const page = await named();
  await toTexts(page);
  await paste(page, LINES);
  await page.getByText('Read 3 documents').waitFor();
  await saved(page);
  // The worker's reading is held up until Cancel has been pressed.
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const text = Object.getOwnPropertyDescriptor(Blob.prototype, 'text').value;
    const released = new Promise((resolve) => (self.release = resolve));
    Blob.prototype.text = function () {
      return released.then(() => text.call(this));
    };
  });
  await earlier(page, 'themes').click();
  await button(page, 'Cancel').click();
  await worker.evaluate('release()');
  expect(await findTopics(page, 2)).toHaveLength(2);
  expect(await page.locator('.masthead').getByRole('textbox').inputValue()).toBe('Pasted text');
});

test('a refused file is not fitted in the open project', async () => {
  const page = await named();
  await give(page, file('old.csv', Buffer.from('text\ncafé', 'latin1')));
  await page.getByRole('alert').waitFor();
  expect(await button(page, 'Find topics').isDisabled()).toBe(true);
  await button(page, 'Go on with it').click();
  expect(await button(page, 'Find topics').isDisabled()).toBe(false);
});

test('a project that the first release stored in the browser opens whole', async () => {
  const page = await visit();
  const members = Object.entries(unzipSync(readFileSync('test/demo/version-1.webtopics')));
  await button(page, 'Choose files').waitFor();
  await page.evaluate(
    async (stored) => {
      const request = indexedDB.open('webtopics');
      request.addEventListener('upgradeneeded', () => request.result.createObjectStore('projects'));
      await new Promise((resolve) => request.addEventListener('success', resolve));
      const store = request.result.transaction('projects', 'readwrite').objectStore('projects');
      for (const [name, bytes] of stored) store.put(new Blob([new Uint8Array(bytes)]), `1-1/${name}`);
      const names = stored.map(([name]) => name);
      store.put(
        { id: '1-1', name: 'themes', topics: 3, saved: 0, revision: '1', members: names },
        'entry/1-1',
      );
      store.put('1-1', 'current');
      await new Promise((resolve) => store.transaction.addEventListener('complete', resolve));
    },
    members.map(([name, bytes]) => [name, [...bytes]]),
  );
  const tab = await secondTab(page);
  const before = await topics(tab);
  expect(before.join()).toMatch(/Space [a-z, ]*orbit/);
  await findTopics(tab, 2);
  await saved(tab);
  await tab.reload();
  await openTab(tab, 'Fits');
  await button(tab, 'Return to fit 1').click();
  await expect.poll(() => topics(tab)).toEqual(before);
  await openTab(tab, 'Export');
  expect(
    String(await downloaded(tab, 'documents.csv'))
      .trim()
      .split('\n'),
  ).toHaveLength(13);
});

test('without a connection, a fit says what is missing, and the project can still be saved as a file', async () => {
  const page = await visit();
  await give(page, CSV);
  await page.locator('.summary').waitFor();
  await page.context().route('**/assets/*', (route) => route.abort());
  await button(page, 'Find topics').click();
  expect(await page.getByRole('alert').textContent()).toContain('could not be downloaded');
  expect(Object.keys(unzipSync(await downloaded(page, 'Save project')))).toContain('project.json');
});
