import { pathToFileURL } from 'node:url';
import { invalidOption } from '../core/checks.ts';
import { messageOf, WebtopicsError } from '../core/errors.ts';
import { readLines } from '../formats/read/index.ts';
import { type InputFiles, statOf } from './input-files.ts';

export interface Reading {
  /** The option as the user spells it. */
  readonly flag: string;
  readonly inputs: InputFiles;
  readonly encoding?: string;
}

/** Turns an option's text into the library's value. The library then checks its range. */
export type Parse = (text: string, reading: Reading) => unknown;

export function number(text: string, { flag }: Pick<Reading, 'flag'>): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw invalidOption(flag, 'a number', text);
  return Number(text);
}

export const numberOrAuto: Parse = (text, reading) => (text === 'auto' ? text : number(text, reading));

export function items(text: string): string[] {
  return text
    .split(/[,，、]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

export const file: Parse = (text, { inputs }) => inputs.file(text);

/** A file's lines, or else the text as one line. A path that is misspelt must not pass for a word. */
async function linesOf(text: string, { inputs, encoding }: Reading): Promise<string[]> {
  const stats = statOf(text);
  if (!(stats && !stats.isDirectory()) && !/[\\/]|\.(?:txt|csv|tsv|lst|gz)$/i.test(text)) return [text];
  const lines = await readLines(await inputs.file(text), { encoding });
  inputs.notes.push(`Read a list from the file ${text}.`);
  return lines.filter((line) => !line.startsWith('#'));
}

export const words: Parse = async (text, reading) => (await linesOf(text, reading)).flatMap(items);

export const wordLists: Parse = async (text, reading) => (await linesOf(text, reading)).map(items);

export const prior: Parse = async (text, reading) => {
  if (text === 'auto' || !Number.isNaN(Number(text))) return numberOrAuto(text, reading);
  const values = (await linesOf(text, reading)).flatMap(items).map((item) => number(item, reading));
  return values.length === 1 ? values[0] : values;
};

export const defaultExport: Parse = async (path, { flag, inputs }) => {
  inputs.claim(path);
  try {
    const module: { default?: unknown } = await import(/* @vite-ignore */ pathToFileURL(path).href);
    return module.default ?? null;
  } catch (cause) {
    throw new WebtopicsError('invalid-option', `${flag} ${path} does not load: ${messageOf(cause)}`, {
      cause,
    });
  }
};
