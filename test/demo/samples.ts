import { createRandom } from '../../src/core/random.ts';

/** Markup that would set `window.hacked`, or add an element with the class "hacked", if it were not kept as text. */
export const hostile = (name: string) =>
  `</script><img class=hacked src=x onerror=window.hacked=1><!--${name}`;

export const THEMES = [
  'bread flour oven yeast dough butter sugar pastry crust loaf'.split(' '),
  'planet orbit comet galaxy telescope moon eclipse nebula gravity rocket'.split(' '),
  'violin piano melody concert rhythm chord singer opera trumpet tempo'.split(' '),
];

/** Rows on three themes in turn, of four sentences each, with "solar system" in the second theme. */
export function themedRows(count: number) {
  const random = createRandom(1, 'themed rows');
  const sentence = (words: string[]) =>
    `The ${Array.from({ length: 6 }, () => words[Math.floor(random() * words.length)]).join(' ')}.`;
  return Array.from({ length: count }, (_, row) => {
    const theme = row % THEMES.length;
    const text = Array.from({ length: 4 }, () => sentence(THEMES[theme])).join(' ');
    return {
      id: `${hostile('id')}${row}`,
      text: `${text}${theme === 1 ? ' A solar system.' : ''}${row < 3 ? ` ${hostile('text')}` : ''}`,
      metadata: { year: 2000 + (row % 10), [hostile('column')]: `${hostile('group')}${theme}` },
    };
  });
}

export function themedCsv(count: number): string {
  const rows = themedRows(count).map(({ id, text, metadata }) => [id, text, ...Object.values(metadata)]);
  return [['id', 'text', 'year', hostile('column')], ...rows].map((row) => `${row.join(',')}\n`).join('');
}

/** A table whose column "other" has the next row's text. */
export function twoColumnCsv(count: number): string {
  const texts = themedRows(count + 4).map(({ text }) => text);
  return `text,other\n${Array.from({ length: count }, (_, row) => `${texts[row + 3]},${texts[row + 4]}\n`).join('')}`;
}
