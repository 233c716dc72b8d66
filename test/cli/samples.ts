import { readFileSync } from 'node:fs';
import { loadModel } from '../../src/formats/model-file/index.ts';

export const modelAt = (space, folder) => loadModel(readFileSync(space.path(`${folder}/model.safetensors`)));

export const THEMES = [
  ['apple', 'pear', 'plum', 'cherry', 'melon', 'grape'],
  ['engine', 'wheel', 'brake', 'clutch', 'piston', 'gearbox'],
];

/** Text d is about theme 1 when d is a multiple of 3, else about theme 0, which is so the larger topic. */
export const themeOf = (d) => (d % 3 === 0 ? 1 : 0);

export const TEXTS = Array.from({ length: 30 }, (_, d) => {
  const words = THEMES[themeOf(d)];
  return `The ${[0, 1, 2, 3, 1, 0, 2].map((step) => words[(d + (d >> 1) + step) % 6]).join(' and the ')}.`;
});

export const CSV = `ticket,body,stars\n${TEXTS.map((text, d) => `T${d},${text},${d % 5}\n`).join('')}`;

export const FOLDER = Object.fromEntries(TEXTS.map((text, d) => [`texts/${d}.txt`, text]));

export const FIT = 'webtopics fit rows.csv --topics 2';
