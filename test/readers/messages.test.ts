import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { wordMessage } from '../../src/core/messages.ts';
import { READ_OPTIONS, readCountBatches } from '../../src/formats/read/index.ts';
import { TEXT_OPTIONS } from '../../src/text/index.ts';
import { failure, filesOf, read } from './support.ts';

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((name) => /\.tsx?$/.test(name) && !name.startsWith('cli'))
  .map((name) => [name, readFileSync(`src/${name}`, 'utf8').replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, '')]);

test('only the command names a flag', () => {
  // Style sheets' variables, decrements and a flag of MALLET's are not ours.
  const FLAG = /(?<!var\(|MALLET's |[\w-])--[a-z][a-z-]+(?![\w-]*(?:': |\[|\.#))/g;
  expect(
    sources.flatMap(([name, code]) => code.match(FLAG)?.map((flag) => `${name}: ${flag}`) ?? []),
  ).toEqual([]);
});

test('the messages of readers and text name only declared options', () => {
  const named = sources
    .filter(([name]) => /^(text|formats.read)/.test(name))
    .flatMap(([, code]) => code.match(/(?<=\boption\(')\w+/g) ?? []);
  expect(Object.keys({ ...READ_OPTIONS, ...TEXT_OPTIONS })).toEqual(expect.arrayContaining(named));
});

test('notes come as data too, and lose only their advice where an option is lacking', async () => {
  const { notes, messages } = await read({ 'a.txt': 'One line\n\nAnother line' });
  expect(messages.map((message) => wordMessage(message)).join('\n')).toBe(notes);
  expect(messages).toHaveLength(2);
  expect(wordMessage(messages[0], () => undefined)).toBe('a.txt: each line is read as a document.');

  const counts = { 'a.ldac': '1 0:2' };
  for (const input of [await read(counts), await readCountBatches(filesOf(counts), 1)])
    expect(input.messages[0]).toContainEqual({ option: 'vocabulary' });
});

test.each(['textColumn', 'idColumn'])('%s is refused for counts', async (name) => {
  expect(await failure(read({ 'a.ldac': '1 0:2' }, { [name]: 'text' }))).toContain(
    `${name} applies only to ${READ_OPTIONS[name].appliesTo}, but this input is read as files of counts.`,
  );
});
