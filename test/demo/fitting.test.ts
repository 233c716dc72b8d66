import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/formats/index.ts';
import { audit, button, openTab } from './audit.ts';
import { CSV, downloaded, findTopics, give, themesOf, topics, visit } from './harness.ts';
import { hostile, THEMES } from './samples.ts';

describe.each(['webgpu', 'wasm'])('on %s', (backend) => {
  test('a CSV is fitted, refined, exported and still there after a reload', async () => {
    const page = await visit(backend);
    expect(await page.evaluate(async () => !!(await navigator.gpu?.requestAdapter()))).toBe(
      backend === 'webgpu',
    );
    await give(page, CSV);
    await page.getByText('Read 90 documents').waitFor();
    if (backend === 'webgpu') {
      // The automatic choice passes over a software adapter.
      await page.getByText('Model options').click();
      await page.getByLabel('Run on').selectOption('webgpu');
    }
    expect(await page.locator('[data-topic]').count()).toBe(0);
    const themes = themesOf(await findTopics(page));
    expect(themes.toSorted((a, b) => a - b)).toEqual([0, 1, 2]);
    await page.getByText(backend === 'webgpu' ? 's by WebGPU' : 's by WebAssembly').waitFor();

    await page.getByText(/was chosen: a typical text has/).waitFor();

    const space = themes.indexOf(1);
    await page.locator('[data-topic]').nth(space).click();
    await page.getByLabel(`Name of topic ${space}`).fill(hostile('name'));
    await page.locator('.bar', { hasText: 'comet' }).click();
    await button(page, 'Remove this word').click();
    await page.locator('.bar', { hasText: 'solar' }).click();
    await page.getByLabel('Phrase').fill('solar system');
    await button(page, 'Join as a phrase').click();
    await page.locator('.bar', { hasText: 'orbit' }).click();
    await button(page, 'Seed this topic').click();
    await button(page, 'Refit').click();
    const refined = await topics(page);
    expect(themesOf(refined)).toEqual(themes);
    expect(refined[space]).toContain(hostile('name'));
    expect(refined[space]).toContain('solar system');
    expect(refined[space]).not.toContain('comet');
    expect(await button(page, 'Refit').count()).toBe(0);

    await openTab(page, 'Export');
    const rows = parse(await downloaded(page, 'documents.csv'), { bom: true, columns: true });
    expect(rows.map((row) => themes[row.top_topic])).toEqual(rows.map((_, row) => row % 3));
    expect(rows[89].id).toBe(`${hostile('id')}89`);
    const model = loadModel(await downloaded(page, 'model.safetensors'));
    expect([model.training.backend, model.names[space]]).toEqual([backend, hostile('name')]);

    await page.reload();
    expect(await topics(page)).toEqual(refined);
  });
});

test('every model and method can be chosen and refitted, and RATM shows its sentences', async () => {
  const page = await visit();
  await give(page, CSV);
  const methods = {
    vb: 'mean-field',
    online: 'online variational',
    gibbs: 'Gibbs',
    em: 'latent semantic',
    mixture: 'mixture of unigrams',
    ratm: 'recurrent attentional',
  };
  for (const [method, name] of Object.entries(methods)) {
    await button(page, /^Texts$/).click();
    await page.getByText('Model options').click();
    await page.getByRole('combobox', { name: 'Model' }).selectOption(method);
    const themes = themesOf(await findTopics(page));
    expect(new Set(themes), method).toEqual(new Set([0, 1, 2]));
    await page.getByLabel('Seed words').fill(THEMES[themes[0]][Object.keys(methods).indexOf(method)]);
    await page.keyboard.press('Enter');
    await button(page, 'Refit').click();
    expect(themesOf(await topics(page)), method).toEqual(themes);
    await openTab(page, 'Methods');
    expect(await page.getByRole('tabpanel').textContent()).toContain(name);
  }
  await openTab(page, 'Sentences');
  await page.locator('.card').first().click();
  await page.locator('.sentences').waitFor();
  expect(await page.locator('.sentences li').nth(3).textContent()).toMatch(/^4The( \w+){6}\.0 /);
  await audit(page);
});

test('the sample shows topics forming, and the fit can be cancelled', async () => {
  const page = await visit();
  await page.getByLabel('Number of topics').fill('200');
  await button(page, 'Find topics').click();
  await page.locator('.forming li').first().waitFor();
  expect(await page.locator('[data-topic]').count()).toBe(0);
  expect(await page.locator('.fitting').textContent()).toContain('by WebAssembly');
  await button(page, 'Cancel').click();
  await page.getByText('Read 233 texts, cut into').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(await page.locator('th').allTextContents()).toEqual(expect.arrayContaining(['year', 'party']));
});

test('the device check gives text to copy', async () => {
  const page = await visit();
  await button(page, 'Check this device').click();
  expect(await page.locator('dialog pre').textContent()).toMatch(/wasm|WebAssembly/);
  await audit(page);
});
