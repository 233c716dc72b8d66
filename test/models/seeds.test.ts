import { describe, expect, test } from 'vitest';
import {
  buildCorpus,
  corpusFromTokens,
  createProject,
  fileFrom,
  fit,
  openProject,
  readInput,
} from '../../src/index.ts';
import { formatSeedLine, parseSeedLine } from '../../src/models/seed-lists.ts';
import { paragraphs } from '../support/addresses.ts';
import { planted, rowOf, tokensOf, total } from '../support/planted.ts';

const tops = (model, k, count = 10) => model.topWords(k, { count }).map(({ word }) => word);
const documents = tokensOf(planted().corpus);
const corpus = corpusFromTokens(documents);

describe('seed words', () => {
  test('name their topics, as an object or in a list', async () => {
    const free = await fit(corpus, { topics: 5 });
    const [a, b] = [tops(free, 4, 3), tops(free, 2, 3)];
    const named = await fit(corpus, { topics: 5, seedWords: { first: a, second: b } });
    expect(named.names).toEqual(['first', 'second', '', '', '']);
    expect(named.training).toMatchObject({ settings: { seedWords: [a, b] }, notes: [] });
    const mixed = await fit(corpus, { topics: 5, seedWords: [a, { name: 'second', words: b }] });
    expect(mixed.names).toEqual(['', 'second', '', '', '']);
    expect(mixed.wordCounts).toEqual(named.wordCounts);
  });

  test('that end in * stand for every word that begins so', async () => {
    const texts = await buildCorpus(paragraphs(30));
    const model = await fit(texts, { topics: 4, seedWords: [['Tax*', 'zzz*', '*']] });
    const matches = texts.vocabulary.flatMap((word, w) => (word.startsWith('tax') ? w : []));
    expect(matches.length).toBeGreaterThan(1);
    const spelt = await fit(texts, { topics: 4, seedWords: [matches.map((w) => texts.vocabulary[w])] });
    expect(model.wordCounts).toEqual(spelt.wordCounts);
    const rows = matches.map((w) => rowOf(model.wordCounts, 4, w));
    expect(total(rows.map((row) => row[0])) / total(rows.map(total))).toBeGreaterThan(0.8);
    expect(model.training.notes[0]).toMatch(/left out: zzz\*, \*\.$/);
  });

  test('get a topic for a subject that a free fit is too coarse to find', async () => {
    const subject = 'abcdefghijkl'.split('');
    const small = corpusFromTokens([
      ...documents,
      ...Array.from({ length: 8 }, () => [...subject, ...subject]),
    ]);
    const model = await fit(small, { topics: 5, seedWords: [['a', 'b']] });
    expect(subject).toEqual(expect.arrayContaining(tops(model, 0)));
  });

  test('have a note if the other words of their topic do not go with them', async () => {
    const scattered = corpusFromTokens(documents.map((words, d) => (d % 3 ? words : [...words, 'stray'])));
    const model = await fit(scattered, { topics: 5, seedWords: { Noise: ['stray'] } });
    expect(model.training.notes).toEqual([
      expect.stringMatching(/^The other words of topic 0 \(Noise\), such as/),
    ]);
  });

  test.for([{ war: 'war' }, [{ name: 1, words: [] }], new Map()])('are refused as %o', async (seedWords) => {
    await expect(fit(corpus, { topics: 5, seedWords })).rejects.toThrow('seedWords must be lists of words');
  });

  test.for(['a, b*', 'Oil and gas = oil, gas'])('are read from the line "%s" and written back', (line) => {
    const list = parseSeedLine(line, (text) => text.trim().split(', '));
    expect(list.words).toHaveLength(2);
    expect(formatSeedLine(list)).toBe(line);
  });
});

describe('continuing', async () => {
  const rows = paragraphs(40).map((text) => ({ text }));
  const input = await readInput(fileFrom('texts.json', JSON.stringify(rows)));

  test.for([
    { method: 'cvb0' },
    { method: 'cvb0', seedWords: [['war']] },
    { method: 'mixture' },
    { method: 'mixture', seedWords: [['war']] },
  ])('with %o, three refits that each remove a word keep every topic', async (options) => {
    const project = await createProject(input, { fit: { topics: 8, starts: 2, ...options } });
    const first = await project.fit();
    const stopWords = [];
    let model = first;
    for (const k of [2, 4, 6]) {
      stopWords.push(tops(model, k)[0]);
      project.setSettings({ text: { ...project.data.settings.text, stopWords } });
      model = await project.fit({ refit: true });
    }
    expect(model.training.settings.held).toBe(true);
    expect(model.training.settings.warmStart).toBeUndefined();
    for (let k = 0; k < 8; k++) {
      const before = tops(first, k, 13)
        .filter((word) => !stopWords.includes(word))
        .slice(0, 10);
      expect(before.filter((word) => tops(model, k).includes(word)).length).toBeGreaterThanOrEqual(7);
    }
  });

  test('topics are not held on other documents, or when nothing has changed', async () => {
    const from = await fit(corpus, { topics: 5 });
    for (const next of [corpus, corpusFromTokens(documents.slice(100))])
      expect((await fit(next, { from })).training.settings.held).toBeUndefined();
  });

  test('a note names the topic that changed its subject, and no other', async () => {
    const from = { ...(await fit(corpus, { topics: 5 })), names: ['A', 'B', 'C', '', 'E'] };
    const { training } = await fit(corpus, { from, seedWords: [tops(from, 3, 3)] });
    expect(training.notes.filter((note) => note.includes('subject, from'))).toEqual([
      expect.stringMatching(/^Topic 0 \(A\) has changed its subject/),
    ]);
  });

  test('a topic that has lost most of its words has changed its subject', async () => {
    const from = { ...(await fit(corpus, { topics: 5 })), names: ['A', '', '', '', ''] };
    const lost = new Set(tops(from, 0, 10).concat(corpus.vocabulary.filter((_, w) => w % 4 > 0)));
    const rest = corpusFromTokens(documents.map((words) => words.filter((word) => !lost.has(word))));
    const { notes } = (await fit(rest, { from })).training;
    expect(notes).toContainEqual(expect.stringMatching(/^Topic 0 \(A\) has changed its subject/));
  });

  test("a project keeps a name that the user changed, until the seeds' name changes", async () => {
    const made = await createProject(input, {
      fit: { topics: 3, method: 'cvb0', seedWords: { Wars: ['war'] } },
    });
    await made.fit();
    expect(made.data.fit.names).toEqual(['Wars', '', '']);
    made.setNames(['Mine', 'Other', '']);
    const project = await openProject(fileFrom('a.webtopics', await (await made.save()).bytes()));
    await project.fit({ refit: true });
    expect(project.data.fit.names).toEqual(['Mine', 'Other', '']);
    project.setSettings({ fit: { ...project.data.settings.fit, seedWords: { Army: ['war'] } } });
    await project.fit({ refit: true });
    expect(project.data.fit.names).toEqual(['Army', 'Other', '']);
  });

  test("a project's settings refuse a model, and say which method to set", async () => {
    const project = await createProject(input, { fit: { method: 'mixture' } });
    expect(() => project.setSettings({ fit: { ...project.data.settings.fit, model: 'plsa' } })).toThrow(
      "Set method: 'em' instead",
    );
  });

  test('several starts are refused where there can be only one', async () => {
    const from = await fit(corpus, { topics: 5 });
    await expect(fit(corpus, { from, starts: 2 })).rejects.toThrow('cannot be merged with from');
    await expect(fit(corpus, { topics: 5, warmStart: 0, starts: 2 })).rejects.toThrow('with warmStart: 0');
  });
});
