// Makes the API reference from the doc comments. `npm run docs` writes it, and a test keeps it current.
import { format } from 'oxfmt';
import style from '../.oxfmtrc.json' with { type: 'json' };
import * as library from '../src/index.ts';
import { type PublicName, publicNames } from './public-names.ts';

/** A name goes under the first heading that fits its file. */
const SECTIONS: Record<string, RegExp> = {
  'Reading files': /^formats\/read\//,
  Corpora: /^(corpus|text)\//,
  'Fitting and models': /^(models\/|engine\/|lazy)/,
  'Tags and related documents': /^analysis\/(tags|related)/,
  Analyses: /^analysis\//,
  'Saving and exporting': /^(formats|views)\//,
  Projects: /^project\//,
  'Devices and errors': /^(diagnostics|core)\//,
};

const NOTICE = '<!-- Made by `npm run docs` from the doc comments in src/. Edit those. -->';

/** What every example may use. */
export const EXAMPLE_START = `import { buildCorpus, fitLda } from 'webtopics';

const documents = texts.map((text, i) => ({
  id: \`text-\${i}\`,
  text,
  metadata: { year: 2000 + Math.floor(i / 15), speaker: \`speaker \${i % 30}\`, party: i % 2 ? 'Whig' : 'Tory' },
}));
const corpus = await buildCorpus(documents);
const model = await fitLda(corpus, { topics: 8 });`;

export interface Api {
  readonly values: readonly PublicName[];
  readonly types: readonly PublicName[];
  /** What `webtopics/infer` exports. */
  readonly inferEntry: readonly PublicName[];
}

export function readApi(): Api {
  const [names, inferEntry] = publicNames(['src/index.ts', 'src/infer.ts']);
  const isNew = ({ name }: PublicName) => !names.some((other) => other.name === name);
  const all = [...names, ...inferEntry.filter(isNew)];
  return {
    values: all.filter(({ name }) => name in library),
    types: all.filter(({ name, isType }) => isType && !(name in library)),
    inferEntry,
  };
}

const fenced = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;
const link = (name: string, page = '') => `[\`${name}\`](${page}#${name.toLowerCase()})`;

function sectionsOf(names: readonly PublicName[]): [string, PublicName[]][] {
  const titleOf = ({ name, file }: PublicName) => {
    const title = Object.keys(SECTIONS).find((key) => SECTIONS[key].test(file));
    if (!title) throw new Error(`No section of the API reference takes ${name}, of ${file}.`);
    return title;
  };
  return Object.keys(SECTIONS).map((title) => [title, names.filter((name) => titleOf(name) === title)]);
}

/** A name's paragraphs, which end in links to the types that it mentions. */
function entryOf({ name, code, comment, example }: PublicName, api: Api, typesPage: string): string[] {
  const words = new Set(code.replaceAll(/\/\*[^]*?\*\//g, '').match(/\w+/g));
  const types = api.types.filter((type) => type.name !== name && words.has(type.name));
  return [
    comment,
    fenced('ts', code),
    example && fenced('js', example),
    types.length > 0 && `Types: ${types.map((type) => link(type.name, typesPage)).join(', ')}.`,
  ].filter((part) => typeof part === 'string');
}

function bodyOf(names: readonly PublicName[], api: Api, typesPage: string): string[] {
  const sections = sectionsOf(names);
  return [
    sections
      .map(([title, group]) => `- **${title}:** ${group.map(({ name }) => link(name)).join(', ')}`)
      .join('\n'),
    ...sections.flatMap(([title, group]) => [
      `## ${title}`,
      ...group.flatMap((name) => [`### ${name.name}`, ...entryOf(name, api, typesPage)]),
    ]),
  ];
}

function functionsPage(api: Api): string[] {
  const exported = api.inferEntry.filter(({ name }) => name in library);
  const [own, shared] = [true, false].map((isOwn) =>
    exported.filter(({ file }) => (file === 'infer.ts') === isOwn),
  );
  return [
    '# API reference',
    NOTICE,
    'Every function of `webtopics`. [Types](api-types.md) has their options and results, and [the tutorial](tutorial-library.md) is the place to start.',
    'D is the number of documents, V of words and K of topics. The examples leave out their imports, and follow these lines, in which `texts` is a few hundred strings:',
    fenced('js', EXAMPLE_START),
    ...bodyOf(api.values, api, 'api-types.md'),
    '## The entry `webtopics/infer`',
    `[The small entry](web.md#the-entry-webtopicsinfer) has ${shared.map(({ name }) => link(name)).join(', ')}, and its own:`,
    ...own.flatMap((name) => [
      `### ${name.name} of \`webtopics/infer\``,
      ...entryOf(name, api, 'api-types.md'),
    ]),
  ];
}

function typesPage(api: Api): string[] {
  return [
    '# API reference: types',
    NOTICE,
    'The options and results of [the functions](api.md). Fields are read-only. A comment such as "D x K" gives the shape of a flat array, row by row: ' +
      'D is the number of documents, V of words, K of topics and S of sentences. A type that is named but not listed here is not exported; your editor shows its fields.',
    'The defaults of the options are in the tables for [fitting](library.md#fitting), [text](text.md#options), [reading](input.md#options), [effects](effects.md#a-formula) and [the report](report.md#choosing).',
    ...bodyOf(api.types, api, ''),
  ];
}

/** Each page's text, formatted, by its path. */
export async function apiPages(api: Api): Promise<[string, string][]> {
  const pages = { 'docs/api.md': functionsPage(api), 'docs/api-types.md': typesPage(api) };
  return Promise.all(
    Object.entries(pages).map(async ([path, parts]) => [
      path,
      (await format(path, parts.join('\n\n'), style)).code,
    ]),
  );
}
