// The command's flags, made from the library's tables of options.
import { pathToFileURL } from 'node:url';
import { type Command, Option as Flag } from 'commander';
import { EFFECTS_OPTIONS, PREVALENCE_OPTIONS } from '../analysis/effects/options.ts';
import { MERGE_OPTIONS } from '../analysis/merge-topics.ts';
import { TREE_OPTIONS } from '../analysis/topic-tree.ts';
import { WORDING_OPTIONS } from '../analysis/wording/index.ts';
import { invalidOption } from '../core/checks.ts';
import { messageOf, WebtopicsError } from '../core/errors.ts';
import { type Message, type OptionMention, wordMessage } from '../core/messages.ts';
import { describeDefault, type Entry, type OptionTable } from '../core/options.ts';
import { READ_OPTIONS, readLines } from '../formats/read/index.ts';
import { REPORT_OPTIONS } from '../formats/write/report-options.ts';
import { describeOwners, FIT_OPTIONS } from '../models/fit-options.ts';
import { parseSeedLine, toSeedWords } from '../models/seed-lists.ts';
import { TEXT_OPTIONS } from '../text/options.ts';
import { type InputFiles, statOf } from './input-files.ts';

const ALL_OPTIONS: OptionTable = {
  ...READ_OPTIONS,
  ...REPORT_OPTIONS,
  ...TEXT_OPTIONS,
  ...FIT_OPTIONS,
  ...TREE_OPTIONS,
  ...PREVALENCE_OPTIONS,
  ...EFFECTS_OPTIONS,
  ...WORDING_OPTIONS,
  groups: MERGE_OPTIONS.groups,
};

/** What a flag's text is read with. `name` is the option's. */
interface Context {
  readonly name: string;
  readonly inputs: InputFiles;
  readonly encoding?: string;
}

export function parseNumber(text: string, { name }: Pick<Context, 'name'>): number {
  if (text.trim() === '' || Number.isNaN(Number(text))) throw invalidOption(name, 'a number', text);
  return Number(text);
}

export function splitItems(text: string): string[] {
  return text
    .split(/[,，、]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

const LIST_FILE = /\.(?:txt|csv|tsv|lst|gz)$/i;

/** The lines of a file, or else the text. A path that is misspelt must not pass for a word. */
async function linesOf(text: string, { inputs, encoding }: Context): Promise<string[]> {
  const isFile = statOf(text)?.isDirectory() === false || /[\\/]/.test(text) || LIST_FILE.test(text);
  if (!isFile) return [text];
  const lines = await readLines(await inputs.file(text), { encoding });
  inputs.notes.push(`Read a list from the file ${text}.`);
  return lines.filter((line) => !line.startsWith('#'));
}

async function parseItems(text: string, context: Context): Promise<string[]> {
  return (await linesOf(text, context)).flatMap(splitItems);
}

/** A name may have a slash, as in `oil/gas=oil,gas`, without being taken for a path. */
async function parseSeeds(text: string, context: Context): Promise<unknown[]> {
  const isNamed = /=[^\\/]*$/.test(text) && !LIST_FILE.test(text) && !statOf(text);
  const lines = isNamed ? [text] : await linesOf(text, context);
  return toSeedWords(lines.map((line) => parseSeedLine(line, splitItems)));
}

const parseNumberOrAuto = (text: string, context: Context) =>
  text === 'auto' ? text : parseNumber(text, context);

async function parsePrior(text: string, context: Context): Promise<unknown> {
  if (text === 'auto' || !Number.isNaN(Number(text))) return parseNumberOrAuto(text, context);
  const values = (await parseItems(text, context)).map((item) => parseNumber(item, context));
  return values.length === 1 ? values[0] : values;
}

async function importDefault(path: string, { name, inputs }: Context): Promise<unknown> {
  inputs.claim(path);
  try {
    const module: { default?: unknown } = await import(/* @vite-ignore */ pathToFileURL(path).href);
    return module.default ?? null;
  } catch (cause) {
    throw new WebtopicsError(
      'invalid-option',
      `--${flagOf(name)} ${path} does not load: ${messageOf(cause)}`,
      { cause },
    );
  }
}

/** For each kind of value: how help shows it, how its text is read, and whether repeats of the flag are joined. */
const SYNTAX: Record<
  Exclude<Entry, 'code'>,
  { takes: string; parse?: (text: string, context: Context) => unknown; repeats?: true }
> = {
  switch: { takes: '' },
  number: { takes: '<n>', parse: parseNumber },
  'switch or number': { takes: '[n]', parse: parseNumber },
  'number or auto': { takes: '<n|auto>', parse: parseNumberOrAuto },
  prior: { takes: '<n|list|file|auto>', parse: parsePrior },
  choice: { takes: '<name>' },
  text: { takes: '<text>' },
  texts: { takes: '<text>', repeats: true },
  words: {
    takes: '<words|file>',
    parse: parseItems,
    repeats: true,
  },
  'word lists': { takes: '<words|file>', parse: parseSeeds, repeats: true },
  'number lists': {
    takes: '<n,n,...>',
    parse: (text, context) => [splitItems(text).map((item) => parseNumber(item, context))],
    repeats: true,
  },
  file: { takes: '<file>', parse: (path, { inputs }) => inputs.file(path) },
  function: { takes: '<module>', parse: importDefault },
};

function flagOf(name: string): string {
  return ALL_OPTIONS[name]?.flag ?? name.replaceAll(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function flagsOf(table: OptionTable) {
  return Object.entries(table).flatMap(([name, option]) =>
    option.type.entry === 'code' ? [] : [{ name, option, ...SYNTAX[option.type.entry] }],
  );
}

/** Anything that a message names and that is no option, such as "The model", stays as it is. */
function spellAsFlag({ option: name, value }: OptionMention): string {
  if (!Object.hasOwn(ALL_OPTIONS, name) && name !== 'seeds') return name;
  if (value === false) return `--no-${flagOf(name)}`;
  return `--${flagOf(name)}${value === undefined || value === true ? '' : ` ${value}`}`;
}

export function withFlags(message: Message | string): string {
  return wordMessage(message, spellAsFlag);
}

function helpFor(name: string, table: OptionTable): string {
  const option = table[name];
  const { type, help } = option;
  const usual = describeDefault(option);
  const owners = describeOwners(name, table.method?.type.choices);
  const text = [
    help,
    type.choices && `: ${type.choices.join(', ')}`,
    type.entry === 'function' && '. Give a JavaScript file with it as the default export',
    type.entry === 'word lists' &&
      '. Write a,b or name=a,b. Repeat it for the next topic, or give a file with a topic a line',
    type.entry === 'number lists' && '. Write 3,7, and repeat it for the next list',
    owners && `. For ${owners}`,
    usual && usual !== 'off' && ` (default: ${usual})`,
  ];
  return text
    .filter(Boolean)
    .join('')
    .replaceAll(/`(\w+)`/g, (_, other: string) => spellAsFlag({ option: other }));
}

/** Adds a flag for each option of some tables, under their headings. A switch also has a --no- form. */
export function addFlags(command: Command, tables: Record<string, OptionTable>): Command {
  for (const [heading, table] of Object.entries(tables)) {
    for (const { name, option, takes, repeats } of flagsOf(table)) {
      const add = (flag: Flag) => command.addOption(flag.helpGroup(`${heading}:`));
      const flag = new Flag(
        `${name === 'topics' ? '-k, ' : ''}--${flagOf(name)} ${takes}`.trim(),
        helpFor(name, table),
      );
      add(repeats ? flag.argParser((text, earlier?: string[]) => [...(earlier ?? []), text]) : flag);
      if (option.type.entry.startsWith('switch'))
        add(
          new Flag(`--no-${flagOf(name)}`, option.offHelp ?? `Turns off --${flagOf(name)}`).hideHelp(
            ['', 'off'].includes(describeDefault(option)),
          ),
        );
    }
  }
  return command;
}

/** The options of a table that the user gave, by the library's names. The library checks the values. */
export async function readFlags<Options>(
  command: Command,
  table: OptionTable,
  inputs: InputFiles,
): Promise<Options> {
  const given: Record<string, unknown> = {};
  for (const { name, option, parse, repeats } of flagsOf(table)) {
    const key = option.flag ?? name;
    if (command.getOptionValueSource(key) !== 'cli') continue;
    const context = { name, inputs, encoding: command.getOptionValue('encoding') };
    const values: unknown[] = [];
    for (const text of [command.getOptionValue(key)].flat())
      values.push(typeof text === 'string' && parse ? await parse(text, context) : text);
    given[name] = repeats ? values.flat() : values[0];
  }
  return given as Options;
}
