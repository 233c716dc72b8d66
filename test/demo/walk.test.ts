// A random walk over the workbench's actions, in two tabs, with reloads and a storage that fails. Everything that is
// typed is a token of its own, and so is each fit. A token may go only when the walker has said that it may.
import 'fake-indexeddb/auto';
import { createHash } from 'node:crypto';
import { IDBFactory, IDBObjectStore } from 'fake-indexeddb';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Shelf } from '../../demo/worker/shelf.ts';
import { createRandom } from '../../src/core/random.ts';
import { fileFrom } from '../../src/formats/index.ts';
import { decodeProject } from '../../src/project/decode.ts';
import { unzip } from '../../src/project/zip.ts';
import { twoColumnCsv } from './samples.ts';
import { openTab } from './tab.ts';

const STEPS = Number(process.env.WALK_STEPS ?? 120);
const SEEDS = Array.from({ length: Number(process.env.WALK_SEEDS ?? 2) }, (_, i) => i + 1);
const QUICK = { method: 'cvb0', starts: 1, maxPasses: 4, backend: 'wasm', threads: 1 };

const tokensIn = (text) => text.match(/token\d+x/g) ?? [];

/** The tokens in a project's members. */
async function tokensOf(members) {
  const tokens = [];
  for (const [name, blob] of members) {
    if (name.endsWith('.safetensors'))
      tokens.push(
        createHash('sha1')
          .update(await blob.bytes())
          .digest('hex'),
      );
    else if (/^project\.json|texts\//.test(name)) tokens.push(...tokensIn(await blob.text()));
  }
  return tokens;
}

const membersIn = async (tab) =>
  tab.project.value ? unzip(fileFrom('p', await tab.worker.projectFile())) : new Map();

class Walk {
  shelf = new Shelf();
  tabs = [];
  /** The tokens that must not be lost. */
  owed = new Set();
  count = 0;
  /** The chance that a write fails. */
  failing = 0;
  log = [];

  constructor(seed) {
    this.random = createRandom(seed, 'walk');
    const fails = createRandom(seed, 'storage');
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put').value;
    const isFailing = () => fails() < this.failing;
    vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...parts) {
      if (isFailing()) throw new DOMException('Full', 'QuotaExceededError');
      const request = put.apply(this, parts);
      // A browser more often finds that it has no room when the transaction ends.
      if (isFailing()) request.addEventListener('success', () => this.transaction.abort());
      return request;
    });
  }

  pick = (list) => list[Math.floor(this.random() * list.length)];
  token = () => `token${this.count++}x`;

  typed(over = '') {
    for (const token of tokensIn(over)) this.owed.delete(token);
    const token = this.token();
    this.owed.add(token);
    return token;
  }

  async stored() {
    const tokens = [];
    for (const { id } of await this.shelf.list())
      tokens.push(...(await tokensOf((await this.shelf.open(id)).members)));
    return tokens;
  }

  async held() {
    const tokens = await this.stored();
    for (const tab of this.tabs) if (tab.isUnsaved()) tokens.push(...(await tokensOf(await membersIn(tab))));
    return new Set(tokens);
  }

  /** The walker gives these up, unless they are somewhere else too. */
  async forfeit(tokens) {
    await this.settle();
    const held = await this.held();
    for (const token of tokens) if (!held.has(token)) this.owed.delete(token);
  }

  async settle() {
    const isBusy = (tab) => (tab.task.value && !tab.question.value) || tab.saving.value === 'saving';
    do {
      await vi.waitUntil(() => !this.tabs.some(isBusy), { interval: 1, timeout: 60_000 });
      // The answers to what a tab has asked of its own accord come before these.
      for (const { session } of this.tabs) await Promise.all([session.shelved(), session.standing()]);
    } while (this.tabs.some(isBusy));
  }

  /** Answers any question about leaving. */
  async answer(tab) {
    await this.settle();
    if (!tab.question.value) return;
    const tokens = await tokensOf(await membersIn(tab));
    const isYes = this.random() < 0.4;
    tab.question.value.answer(isYes);
    if (isYes) await this.forfeit(tokens);
  }

  async expectSavedIsTrue(tab) {
    if (tab.saving.value !== 'saved') return;
    const {
      name,
      settings,
      fit,
      source,
      nextSource = source,
    } = await decodeProject((await this.shelf.open(tab.bar.project)).members);
    const shown = tab.fit.value;
    expect([
      name,
      settings,
      nextSource.textColumns,
      fit?.number,
      fit?.names,
      fit?.model.topWords(0)[0].word,
    ]).toEqual([
      tab.project.value.name,
      tab.settings.value,
      tab.project.value.source.textColumns,
      shown?.number,
      shown?.board.names.value,
      shown?.overview.topics[0].words[0],
    ]);
  }

  async check() {
    await this.settle();
    for (const tab of this.tabs) {
      for (const token of await tokensOf(await membersIn(tab)))
        if (!token.startsWith('token') && tab.isFitNew) this.owed.add(token);
      tab.isFitNew = false;
      await this.expectSavedIsTrue(tab);
    }
    const held = await this.held();
    expect(
      [...this.owed].filter((token) => !held.has(token)),
      this.log.slice(-12).join('\n'),
    ).toEqual([]);
  }
}

const topicsOf = (tab) => tab.fit.value.names.map((_, k) => k);
const othersOf = (tab) => tab.worker.fits().filter(({ number }) => number !== tab.fit.value.number);
const hasProject = (tab) => tab.project.value;
const hasFit = (tab) => tab.fit.value;
const hasOthers = (tab) => hasFit(tab) && othersOf(tab).length > 0;
const earlierWork = (tab) => tab.shelved.value.filter(({ id }) => id !== tab.bar.project);
const always = () => true;

function nameTopic(walk, tab) {
  const topic = walk.pick(topicsOf(tab));
  tab.rename(topic, walk.typed(tab.fit.value.board.names.value[topic]));
}

/** Starts long work, and may cancel it or type while it runs, as far as the page lets a person. */
async function meddle(walk, tab, work) {
  const turns = Math.floor(walk.random() * 12);
  const [isCancelled, isTyping] = [walk.random() < 0.25, walk.random() < 0.5];
  for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
  if (isCancelled) tab.cancel();
  if (isTyping && hasFit(tab) && tab.task.value?.kind !== 'fit' && !tab.question.value) nameTopic(walk, tab);
  await walk.answer(tab);
  return work;
}

function changeFit(start) {
  return (walk, tab) => {
    tab.isFitNew = true;
    return meddle(walk, tab, start(walk, tab));
  };
}

const fitWith = (refit) =>
  changeFit((walk, tab) => {
    tab.change('fit', { ...QUICK, seed: walk.count++, ...(!refit && { topics: walk.pick([2, 3, 4]) }) });
    return tab.findTopics(refit);
  });

/** Each action, with how often it is taken and when the page offers it. */
const ACTIONS = {
  name: [6, hasFit, nameTopic],
  'remove a word': [
    2,
    hasProject,
    (walk, tab) =>
      tab.change('text', { stopWords: [...(tab.settings.value.text.stopWords ?? []), walk.typed()] }),
  ],
  'rename the project': [1, hasProject, (walk, tab) => tab.renameProject(walk.typed(tab.project.value.name))],
  fit: [4, hasProject, fitWith(false)],
  refit: [2, hasFit, fitWith(true)],
  merge: [1, (tab) => hasFit(tab) && topicsOf(tab).length > 2, changeFit((_, tab) => tab.joinTopics([0, 1]))],
  split: [1, hasFit, changeFit((_, tab) => tab.splitTopic(0))],
  undo: [3, (tab) => tab.fit.value?.canUndo, (walk, tab) => meddle(walk, tab, tab.undoFit())],
  return: [2, hasOthers, (walk, tab) => meddle(walk, tab, tab.returnToFit(walk.pick(othersOf(tab)).number))],
  'delete a fit': [
    1,
    hasOthers,
    async (walk, tab) => {
      const { number, names } = walk.pick(othersOf(tab));
      const members = await membersIn(tab);
      const { otherFits } = await decodeProject(members);
      const { parts, ...record } = otherFits.find(({ fit }) => fit.number === number);
      const tokens = [...tokensIn(JSON.stringify(record)), ...(await tokensOf(await parts.model.blobs()))];
      const deleted = tab.deleteFit(number, names);
      tab.question.value.answer(true);
      await deleted;
      const left = await tokensOf(await membersIn(tab));
      for (const token of tokens) if (!left.includes(token)) walk.owed.delete(token);
    },
  ],
  'choose a column': [
    2,
    hasProject,
    (walk, tab) => meddle(walk, tab, tab.readAgain({ textColumn: walk.pick(['text', 'other']) })),
  ],
  'new texts': [
    2,
    always,
    async (walk, tab) => {
      const token = walk.token();
      const files = [['texts.csv', new Blob([`${twoColumnCsv(12)}${token},${token}\n`])]];
      if (await meddle(walk, tab, tab.openFiles(files))) walk.owed.add(token);
    },
  ],
  'a refused file': [
    1,
    always,
    async (walk, tab) => {
      await meddle(walk, tab, tab.openFiles([['old.csv', new Blob([new Uint8Array([97, 233, 97])])]]));
      tab.refused.value = undefined;
    },
  ],
  'open earlier work': [
    3,
    (tab) => earlierWork(tab).length > 0,
    (walk, tab) => meddle(walk, tab, tab.openShelved(walk.pick(earlierWork(tab)).id)),
  ],
  'new or open': [1, hasProject, (walk, tab) => meddle(walk, tab, tab.closeProject())],
  'catch up': [3, (tab) => tab.saving.value === 'behind', (walk, tab) => meddle(walk, tab, tab.catchUp())],
  'delete a project': [
    2,
    (tab) => earlierWork(tab).length > 0,
    async (walk, tab) => {
      const entry = walk.pick(earlierWork(tab));
      const tokens = await tokensOf((await walk.shelf.open(entry.id)).members);
      const removed = tab.removeShelved(entry);
      tab.question.value.answer(true);
      await removed;
      await walk.forfeit(tokens);
    },
  ],
  reload: [
    2,
    always,
    async (walk, tab) => {
      const isArrival = walk.random() < 0.4;
      // The browser asks first if the page has unsaved work.
      const tokens = tab.isUnsaved() ? await tokensOf(await membersIn(tab)) : [];
      const [wasSaved, name] = [tab.saving.value === 'saved', tab.project.value?.name];
      tab.close();
      const next = await openTab(isArrival ? {} : tab.bar, isArrival);
      walk.tabs[walk.tabs.indexOf(tab)] = next;
      if (wasSaved && !isArrival) expect(next.project.value.name).toBe(name);
      await walk.forfeit(tokens);
    },
  ],
  storage: [2, always, (walk) => (walk.failing = walk.failing ? 0 : walk.pick([0, 0.1, 1]))],
};

test.each(SEEDS)('walk %i loses no text, name or fit, and “Saved” is always true', async (seed) => {
  vi.stubGlobal('indexedDB', new IDBFactory());
  const walk = new Walk(seed);
  onTestFinished(() => {
    for (const tab of walk.tabs) tab.close();
    vi.restoreAllMocks();
  });
  walk.tabs.push(await openTab({}, true), await openTab({}, true));
  for (let step = 0; step < STEPS; step++) {
    const tab = walk.pick(walk.tabs);
    const offered = Object.entries(ACTIONS).flatMap(([name, [weight, isOffered]]) =>
      isOffered(tab) ? Array(weight).fill(name) : [],
    );
    const name = walk.pick(offered);
    walk.log.push(`${step}: ${name}, in tab ${walk.tabs.indexOf(tab)}, which was ${tab.saving.value}`);
    await ACTIONS[name][2](walk, tab);
    await walk.check();
    if (name !== 'a refused file' && name !== 'reload') expect(tab.fault.value, name).toBeUndefined();
    for (const each of walk.tabs) each.fault.value = undefined;
  }
  expect(walk.owed.size).toBeGreaterThan(0);
});
