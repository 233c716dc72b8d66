// The ways in which CSV files quote their cells.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { failure, read } from './support.ts';

describe('quotes', () => {
  const rows = [
    ['kind', 'text'],
    ['bus', "it's late; very late"],
    ['tram', 'he said "no"; twice'],
    ['bus', 'fine now'],
  ];
  const WRITERS = {
    single: (cell) => (cell.includes(';') ? `'${cell}'` : cell),
    backslash: (cell) => `"${cell.replaceAll('"', '\\"')}"`,
  };

  test.each(Object.keys(WRITERS))('%s ones are found, or can be named', async (quote) => {
    const files = { 'a.csv': rows.map((cells) => cells.map(WRITERS[quote]).join(';')).join('\n') };
    for (const options of [{}, { quote }]) expect((await read(files, options)).cells).toEqual(rows.slice(1));
    expect(await failure(read(files, { quote: 'double' }))).toMatch(/line \d.*set quote/);
  });

  test('may be only text', async () => {
    const files = { 'a.csv': "n,text\n1,\"never closed\n2,'tis fine'\n" };
    expect(await failure(read(files))).toContain("quote: 'none'");
    expect((await read(files, { quote: 'none' })).texts).toEqual(['"never closed', "'tis fine'"]);
  });

  test('of any kind give back what was written', () => {
    const cell = fc
      .string({ unit: fc.constantFrom(...Array.from(`a ,'"\n`)), maxLength: 6 })
      .map((text) => `x${text}y`);
    const quoting = fc.constantFrom(['single', "'", "''"], ['backslash', '"', '\\"']);
    return fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(cell, cell), { minLength: 1 }),
        quoting,
        async (table, [quote, mark, inner]) => {
          const lines = table.map((cells) =>
            cells.map((text) => mark + text.replaceAll(mark, inner) + mark).join(),
          );
          expect((await read({ 'a.csv': `text,b\n${lines.join('\n')}` }, { quote })).cells).toEqual(table);
        },
      ),
      { seed: 1, numRuns: 100 },
    );
  });
});
