// The ids of rows, and the keys by which a sheet of metadata is joined.
import { describe, expect, test } from 'vitest';
import { fileFrom } from '../../src/formats/read/index.ts';
import { failure, read } from './support.ts';

test('repeated ids and names are told', async () => {
  const { notes } = await read({ 'a.csv': 'id,text,n,n\na,warm bread,1,2\na,late boat,3,4\n' });
  expect(notes).toMatch(/repeat a name are called "n_2"[^]*repeats an earlier one in 1 row, such as "a"/);
});

describe('a sheet of metadata', () => {
  const files = { '1.txt': 'one', '2.txt': 'two', '3.txt': 'three' };
  const joined = async (sheet, joinOn?) =>
    (await read(files, { metadata: fileFrom('s.csv', sheet), joinOn })).rows.map(
      ({ metadata }) => metadata.by,
    );

  test('is joined by the column that names the files exactly, or by the one that is named', async () => {
    const sheet = 'No,Item,by\n1,3.txt,c\n2,1.txt,a\n3,2.txt,b\n';
    for (const joinOn of [undefined, 'item', 'file=Item'])
      expect(await joined(sheet, joinOn)).toEqual(['a', 'b', 'c']);
    expect(await joined(sheet, 'No')).toEqual(['c', 'a', 'b']);
    expect(await failure(joined(sheet.replaceAll('.txt', '')))).toMatch(/disagree: "No", "Item".*joinOn/);
    expect(await failure(joined(sheet, 'by'))).toMatch(/names none of the files/);
  });

  test('tells apart keys that differ only in their case', async () => {
    const metadata = fileFrom('s.csv', 'id,by\naB3,x\nAb3,y\n');
    const input = await read({ 'a.csv': 'id,text\nAb3,warm bread\naB3,late boat\n' }, { metadata });
    expect(input.cells.map((cells) => cells[2])).toEqual(['y', 'x']);
  });
});
