import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTopicCounts } from '../../demo/page/topic-counts.ts';
import { findMatches } from '../../src/views/search/find.ts';
import { foldText } from '../../src/views/search/fold.ts';
import { Query } from '../../src/views/search/query.ts';

const found = (typed, text) => new Query(typed).spans(text).map(([start, end]) => text.slice(start, end));

test.each([
  ['new york', 'In New\r\n  York, new roads', ['New\r\n  York']],
  ['york new', 'In New York', ['New', 'York']],
  ['"york new"', 'In New York', []],
  ['“new york”', 'New-York', ['New-York']],
  ["don't", 'Don’t', ['Don’t']],
  ['don’t', "DON'T", ["DON'T"]],
  ['cafe', '😀 ﬁne Cafe\u0301 and CAFÉ', ['Cafe\u0301', 'CAFÉ']],
  ['strasse lodz', 'Straße in Łódź', ['Straße', 'Łódź']],
  ['istanbul', 'İSTANBUL', ['İSTANBUL']],
  ['οδος', 'ΟΔΌΣ', ['ΟΔΌΣ']],
  ['government', 'govern\u00adment', ['govern\u00adment']],
  ['well-being', 'wellbeing, well being', ['wellbeing', 'well being']],
  ['art', 'A party for artists', ['art']],
  ['tax*', 'syntax of taxes', ['tax']],
  ['*steuer', 'Einkommensteuer', ['steuer']],
  ['服务 态度', '服务员的服\n务态度', ['服\n务态度']],
  ['iphone', '买了ｉＰｈｏｎｅ', ['ｉＰｈｏｎｅ']],
  ['하', '한 하나', ['하']],
  ['か', 'がか', ['か']],
  ['كتاب', 'الكِتَابُ', ['كِتَابُ']],
  ['""', 'anything', []],
])('%j is found in %j', (typed, text, expected) => {
  expect(found(typed, text)).toEqual(expected);
});

test('any query is accepted, and its matches lie in order within the text', () => {
  const string = fc.string({
    unit: fc.oneof(
      fc.constantFrom(...Array.from('aé -"*\\[(.')),
      fc.string({ unit: 'grapheme', maxLength: 1 }),
    ),
  });
  const property = fc.property(string, string, (typed, before) => {
    const text = `${before} ${typed}`;
    const ends = new Query(typed).spans(text).flat();
    expect([0, ...ends, text.length]).toEqual([0, ...ends, text.length].toSorted((a, b) => a - b));
    expect(Array.from(text, foldText).join('')).toHaveLength(foldText(text).length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a title finds its text once, and helps to find any of its passages', async () => {
  const texts = ['first part', 'second part', 'second text'];
  const documents = {
    count: 3,
    text: (d) => texts[d],
    heading: (d) => (d < 2 ? 'Moby Dick' : 'Emma'),
    source: (d) => (d < 2 ? 0 : 1),
  };
  const find = (typed) => findMatches(documents, new Query(typed));
  expect((await find('moby')).positions).toEqual([0]);
  expect((await find('moby second')).positions).toEqual([1]);
  expect(await find('part')).toEqual({ positions: [0, 1], phrases: 2, texts: 1 });
});

test.each([
  ['20, 5;10 5', [5, 10, 20]],
  ['5-10', [5, 6, 7, 8, 9, 10]],
  ['60 to 10', [10, 20, 30, 40, 50, 60]],
  ['２，４～５', [2, 4, 5]],
  ['2.5', expect.stringContaining('“2.5” is not a whole number')],
  ['0-3', expect.stringContaining('must be from 1')],
  [' ', expect.stringContaining('Give numbers')],
])('the numbers of topics in %j', (typed, expected) => {
  expect(readTopicCounts(typed)).toEqual(expected);
});
