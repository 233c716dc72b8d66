import { readFileSync } from 'node:fs';
import { barX, pointer, tip } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { ACCENT, LIGHT, paler } from '../../src/views/figures/colours.ts';
import { fileStem } from '../../src/views/figures/figure.ts';
import { figureCsv } from '../../src/views/figures/files.ts';
import { fitLabel, textWidth, wrapText } from '../../src/views/figures/labels.ts';
import { drawFigure, svgText } from '../../src/views/figures/svg.ts';
import { wordingFigure } from '../../src/views/figures/wording.ts';

const HOSTILE = '=</text><script>"&\u0001\ud800';
const bars = [{ label: HOSTILE, share: 0.5 }];
const figure = {
  name: 'bars',
  title: HOSTILE,
  caption: 'A caption',
  legend: [{ label: '图例', colour: paler('var(--text)', 0.5) }],
  height: 100,
  plot: () => ({
    x: { label: 'An axis' },
    marks: [
      barX(bars, { x: 'share', y: 'label', fill: ACCENT }),
      tip(bars, pointer({ x: 'share', y: 'label' })),
    ],
  }),
  table: () => ({ columns: ['label', 'share'], rows: [['=1+1', -0.5]] }),
};

test("an SVG holds all its parts, needs no style sheet, and keeps users' text as text", () => {
  const svg = svgText(drawFigure(figure, parseHTML('<html></html>').document));
  for (const part of [
    'A caption',
    '图例',
    'An axis',
    '=&lt;/text&gt;&lt;script&gt;&quot;&amp;  <',
    'rgb(143,145,148)',
  ])
    expect(svg).toContain(part);
  expect(svg).not.toMatch(/<script|<style|var\(|currentColor|class=|[^\P{Cc}\n]|\p{Cs}/u);
  expect(figureCsv(figure)).toBe("\ufefflabel,share\r\n'=1+1,-0.5\r\n");
});

test("the colours of files are the style sheet's light ones", () => {
  const css = ['base', 'tree'].map((name) => readFileSync(`src/views/styles/${name}.css`, 'utf8')).join('');
  const declared = [...css.matchAll(/--([\w-]+): (?:light-dark\()?(#\w+)/g)].map((match) => match.slice(1));
  expect(LIGHT).toEqual(Object.fromEntries(declared));
});

test.each([
  '酒店的服务很好，下次还会再来。'.repeat(5),
  'Some words (in brackets), and more. '.repeat(5).trim(),
])('text is wrapped and cut to its room', (text) => {
  const lines = wrapText(text, 200);
  expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
  for (const line of [...lines, fitLabel(text, 200)]) expect(textWidth(line)).toBeLessThanOrEqual(200);
  expect(lines.filter((line) => /^[，。,.)]/.test(line))).toEqual([]);
});

test("a file's name cannot leave its folder", () => {
  expect(['../a/b: c', '话题 3', '..'].map(fileStem)).toEqual(['a-b-c', '话题-3', 'figure']);
});

test('a chart of many groups’ words has the small group that a word sets apart', () => {
  const groups = Array.from({ length: 40 }, (_, g) => ({ label: `g${g}`, tokens: 1000 - g }));
  const series = [{ word: 'principality', rates: groups.map((_, g) => (g === 39 ? 0.02 : null)) }];
  const figure = wordingFigure(
    { groups, series },
    { topic: 0, name: '', column: 'country', isOrdered: false },
  );
  expect(figure.table().rows).toEqual([['principality', 'g39', 0.02]]);
});
