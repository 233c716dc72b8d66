import { expect, test } from 'vitest';
import { loadModel, saveModel } from '../../src/formats/index.ts';
import { listExports } from '../../src/formats/write/index.ts';
import { fitLda } from '../../src/models/index.ts';
import { blobOf } from '../../src/project/zip.ts';
import {
  buildCorpus,
  continuingOptions,
  describeSummary,
  encodeTexts,
  locateTokens,
} from '../../src/text/index.ts';
import { themedRows } from '../demo/samples.ts';
import { csvRecords } from '../support/csv.ts';

const TEXTS = themedRows(63)
  .slice(3)
  .map(({ text }) => text);
const plain = await buildCorpus(TEXTS);
const wordsOf = ({ vocabulary }) => vocabulary.toSorted();
const hasBoilerplate = ({ summary }) => summary.removed.some(({ reason }) => reason === 'boilerplate');

const FOOTER = 'Sign up for our weekly newsletter to get stories like this one in your inbox.';
const DISCLAIMER = `This e-mail and any attachments are confidential and meant for the addressee alone. If you are not the
intended recipient, kindly notify the sender and delete it. ${'Any disclosure or copying by other persons is strictly prohibited. '.repeat(3)}`;

test.each([
  (text, i) => `${text} © ${2000 + i} Madeup Press B.V. All rights reserved.`,
  (text) =>
    `${text} (C) 2015 The Authors. Published by Madeup Ltd. This is an open access article under the CC BY license.`,
  (text) => `${text} Copyright 2019, Madeup Society.\n\nbread`,
  (text) => `© 2020 Madeup Ltd${text}`,
  (text) => `${text} Published by Madeup Inc.`,
  (text) => `${text} [ABSTRACT FROM AUTHOR] Copyright of Rail News is the property of Madeup Press.`,
  (text) => `${text}\n\n[No abstract available]`,
  (text) => `${text} ${FOOTER}`,
  (text, i) => `${text}\n${i}\n${DISCLAIMER}`,
  (text, i) => `${text.slice(0, -1)} ${TEXTS[i].split(' ')[1]}\n${DISCLAIMER}`,
  (text) => `${text}\n\nSent from my iPhone`,
])('boilerplate leaves no word: %#', async (add) => {
  const corpus = await buildCorpus(TEXTS.map((text, i) => (i % 2 ? add(text, i) : text)));
  expect(wordsOf(corpus)).toEqual(wordsOf(plain));
  expect(corpus.summary.keptTokens).toBeGreaterThanOrEqual(plain.summary.keptTokens);
});

test.each([
  ['a repeated query', () => 'Why has my new card still not arrived in the post? It has been ten days.'],
  ['a reprinted article', (text) => `${text.split('.')[0]}. ${TEXTS[0]} ${FOOTER}`],
  ['a short remark', (text) => `${text} The room was very clean.`],
  ['a formula', (text) => `${text.slice(0, -1)} of the government of the United States of America.`],
  [
    'talk of copyright',
    (text, i) =>
      `${text} Copyright law ${TEXTS[i].slice(0, 30)} has (c) 2000 cases and the © ${TEXTS[i].slice(4, 30)}.`,
  ],
  ['a law', (text, i) => `${text} Copyright 1976 reforms changed how ${TEXTS[i].slice(4, 40)}.`],
  ['an answer', () => 'None of the staff were available'],
])('%s stays', async (_, add) => {
  expect(hasBoilerplate(await buildCorpus(TEXTS.map((text, i) => (i % 2 ? add(text, i) : text))))).toBe(
    false,
  );
});

test('the summary and documents.csv say what went, and a stored model treats new text alike', async () => {
  const documents = [
    ...TEXTS.map((text, i) => (i % 2 ? `${text} ${FOOTER}` : text)),
    '[deleted]',
    'N/A',
    'inbox stories',
    'stories inbox',
  ];
  const corpus = await buildCorpus(documents);
  expect(describeSummary(corpus.summary).join('\n')).toMatch(
    /2 texts holding only a placeholder[^]*453 tokens .* boilerplate and placeholders: "sign up for our weekly .*…", "\[deleted\]"/,
  );
  const fitted = await fitLda(corpus, { topics: 3, starts: 1 });
  const table = listExports({ model: fitted, corpus, source: { documents } }).find(
    ({ name }) => name === 'documents.csv',
  );
  const rows = csvRecords(await (await blobOf(table.chunks())).text());
  expect(rows.slice(59, 62).map(({ status }) => status)).toEqual(['ok', 'placeholder', 'placeholder']);

  const model = loadModel(saveModel(fitted));
  expect(JSON.stringify(model.text.boilerplate)).not.toContain('newsletter');
  expect((await encodeTexts(documents, model)).corpus.counts).toEqual(corpus.counts);
  const tokens = await locateTokens(`Inbox. ${FOOTER} © 2031 Other Press.`, model);
  expect(tokens.map(({ reason }) => reason)).toEqual([undefined, ...Array(18).fill('boilerplate')]);
  expect((await buildCorpus([documents[1]], continuingOptions(model.text))).vocabulary).not.toContain(
    'inbox',
  );

  const kept = await buildCorpus(documents, { dropBoilerplate: false });
  expect(kept.vocabulary).toContain('newsletter');
  expect((await locateTokens('[deleted]', kept))[0].reason).toBe('unknown');
});

test('a stock sentence stays where the other texts use all its words', async () => {
  const words = 'there is a small effusion in the left lung'.split(' ');
  const reworded = (i) => words.map((word, w) => `${word} ${TEXTS[(i + w) % 60].split(' ')[1]}`).join(' ');
  const texts = TEXTS.map(
    (text, i) => `${text} ${i % 4 ? `${reworded(i)} x${i}y` : `T${words.join(' ').slice(1)}`}.`,
  );
  expect(hasBoilerplate(await buildCorpus(texts))).toBe(false);
  expect(hasBoilerplate(await buildCorpus(texts.map((text, i) => (i % 4 ? TEXTS[i] : text))))).toBe(true);
});
