import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { decodeProject } from '../../src/project/decode.ts';
import { encodeProject } from '../../src/project/encode.ts';
import { unzip, zip } from '../../src/project/zip.ts';
import { fileFrom, saveModel } from '../../src/formats/index.ts';
import { createProject } from '../../src/project/open.ts';
import { fitLda } from '../../src/models/index.ts';
import { buildCorpus } from '../../src/text/index.ts';
import { themedRows } from '../demo/samples.ts';

const open = async (bytes) => decodeProject(await unzip(fileFrom('p.webtopics', bytes)));
const bytesOf = async (members) => new Uint8Array(await (await zip(members)).arrayBuffer());
const SETTINGS = { text: { passages: 14, stopWords: ['a'] }, fit: { topics: 5000, concentration: Infinity } };
let project, members, bytes;

beforeAll(async () => {
  const documents = themedRows(12).map((row) => ({
    ...row,
    metadata: { ...row.metadata, constructor: '中文\ud800' },
    cells: [row.id, row.text, null, true, 1.5],
  }));
  const corpus = await buildCorpus(documents, { passages: 14 });
  const model = await fitLda(corpus, { topics: 3 });
  const source = {
    kind: 'texts',
    documents,
    columns: ['id', 'text', 'a', 'b', 'c'],
    textColumns: ['text'],
    idColumn: 'id',
    notes: ['A note.'],
  };
  const settings = SETTINGS;
  project = {
    name: 'Themes',
    source,
    settings,
    fit: { corpus, model, settings, names: ['One', '', ''], number: 1 },
  };
  members = await encodeProject(project);
  bytes = await bytesOf(members);
});

const comparable = ({ fit, ...rest }) => ({ ...rest, fit: { ...fit, model: saveModel(fit.model) } });

test('a project comes back as it was saved', async () => {
  expect(comparable(await open(bytes))).toEqual(comparable(project));
});

test('a project of counts, and one whose texts pack very well, come back too', async () => {
  const { offsets, words, counts, vocabulary, ids } = project.fit.corpus;
  const repeated = [{ id: '1', text: 'again '.repeat(6_000_000), cells: [] }];
  const sources = [
    { kind: 'counts', notes: [], corpus: { offsets, words, counts, vocabulary, ids } },
    { ...project.source, documents: repeated },
  ];
  for (const source of sources) {
    const unfitted = { name: '', source, settings: SETTINGS };
    expect(await open(await bytesOf(await encodeProject(unfitted)))).toEqual(unfitted);
  }
});

test('the stored project of version 1 opens', async () => {
  const { name, source, fit } = await open(readFileSync('test/demo/version-1.webtopics'));
  expect([name, source.documents.length, source.textColumns]).toEqual(['themes', 12, ['text']]);
  expect(fit.settings.text).toMatchObject({ stopWords: ['comet'], passages: false });
  const space = fit.names.indexOf('Space');
  expect(fit.model.topWords(space).map(({ word }) => word)).toContain('orbit');
  expect((await fit.model.infer(['a rocket in orbit round the moon'])).docTopic[space]).toBeGreaterThan(0.5);
});

const SEEDED = { seedWords: { Space: ['orbit', 'plan*'] } };

test('the stored project of version 2 opens', async () => {
  const { name, source, settings, fit } = await open(readFileSync('test/demo/version-2.webtopics'));
  expect([name, source.documents.length, source.textColumns]).toEqual(['themes', 12, ['text']]);
  expect(settings).toEqual({
    text: { stopWords: ['comet'], passages: false },
    fit: { topics: 3, method: 'em', ...SEEDED },
  });
  expect(fit).toMatchObject({ settings, names: ['Space', '', ''], stability: { verdict: 'reliable' } });
  expect(fit.corpus.textHashes).toHaveLength(12);
  expect(fit.model.training).toMatchObject({
    agreement: [1, 1, 1],
    settings: { starts: 8, smoothing: { document: 2, word: 0.005 } },
  });
  expect((await fit.model.infer(['a rocket in orbit round the moon'])).docTopic[0]).toBeGreaterThan(0.5);
});

test('agreement, smoothing, named seeds and held topics come back', async () => {
  const made = await createProject(project.source, { fit: { topics: 3, model: 'plsa', ...SEEDED } });
  async function reopened() {
    const opened = await open(await bytesOf(await made.members()));
    expect(opened.fit.model.training).toEqual(made.data.fit.model.training);
    expect(opened).toMatchObject({ settings: { fit: SEEDED }, fit: { settings: { fit: SEEDED } } });
    expect([opened.fit.names[0], opened.fit.model.names[0]]).toEqual(['Space', 'Space']);
    return opened.fit.model.training;
  }
  await made.fit();
  expect((await reopened()).agreement).toHaveLength(3);
  made.setSettings({ text: { stopWords: ['comet'] } });
  await made.fit({ refit: true });
  expect((await reopened()).settings).toMatchObject({ held: true, smoothing: { word: 0.005 } });
});

test('a rename encodes only the manifest again', async () => {
  const before = await encodeProject(project);
  const after = await encodeProject({ ...project, fit: { ...project.fit, names: ['Two', '', ''] } });
  expect([...after.keys()].filter((name) => after.get(name) !== before.get(name))).toEqual(['project.json']);
});

test('a cut or changed file is refused, or opens unchanged', async () => {
  const place = fc.nat(bytes.length - 1);
  const cut = place.map((end) => bytes.subarray(0, end));
  const changed = place.map((at) => bytes.with(at, bytes[at] ^ 4));
  const whole = comparable(project);
  await fc.assert(
    fc.asyncProperty(fc.oneof(cut, changed), (damaged) =>
      open(damaged)
        .then(
          (opened) => expect(comparable(opened)).toEqual(whole),
          (error) => expect(error.name).toBe('WebtopicsError'),
        )
        .then(() => {}),
    ),
    { seed: 1, numRuns: 80 },
  );
});

const edited = async (name, edit) =>
  new Map(members).set(name, new Blob([JSON.stringify(edit(JSON.parse(await members.get(name).text())))]));

test('a project that lacks any member is refused', async () => {
  for (const name of members.keys()) {
    const rest = new Map([...members].filter(([other]) => other !== name));
    await expect(decodeProject(rest), name).rejects.toThrow('damaged');
  }
});

test.each([
  ['project.json', (manifest) => ({ ...manifest, version: 4 }), 'newer webtopics'],
  ['project.json', (manifest) => ({ ...manifest, name: 1 }), 'no valid name'],
  ['project.json', (manifest) => ({ ...manifest, fit: { ...manifest.fit, names: [] } }), 'topics and names'],
  ['texts/0.json', (rows) => rows.slice(1), 'texts and documents'],
  ['corpus/corpus.json', (corpus) => ({ ...corpus, ids: [] }), 'ids and documents'],
  [
    'corpus/corpus.json',
    (corpus) => ({ ...corpus, vocabulary: corpus.vocabulary.toReversed() }),
    'model and words',
  ],
])('a fault in %s is named (%#)', async (name, edit, message) => {
  await expect(decodeProject(await edited(name, edit))).rejects.toThrow(message);
});
