/*
 * How dist/ is built:
 *   lib/, cli.js, command/                    for npm: they import the package's dependencies, and have source maps
 *   index.js, infer.js, chunks/, languages/   for a page without a bundler: minified, with the dependencies inside
 */
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build, type BuildEnvironmentOptions, type Plugin, type PluginOption, type Rolldown } from 'vite';
import { assemblyScript } from './assemblyscript.ts';
import { emitJieba, importJieba, JIEBA_FOLDER } from './jieba-file.ts';
import { licenses } from './licenses.ts';
import { reportBundle } from './report-bundle.ts';

const ROOT = resolve(import.meta.dirname, '..');
const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as {
  dependencies: Record<string, string>;
};

function isDependency(id: string): boolean {
  return id.startsWith('node:') || Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`));
}

/** The entries `webtopics` and `webtopics/languages/CODE`, under a prefix. */
function entries(prefix: string): Record<string, string> {
  const packs = readdirSync(join(ROOT, 'src/text/languages/packs')).map((name) => [
    `${prefix}languages/${basename(name, '.ts')}`,
    `src/text/languages/packs/${name}`,
  ]);
  return { [`${prefix}index`]: 'src/index.ts', ...Object.fromEntries(packs) };
}

const chunkName = ({ isDynamicEntry }: Rolldown.PreRenderedChunk) =>
  `${isDynamicEntry ? '[name]' : 'shared'}-[hash].js`;

/** Annotations are for the users who have a bundler. */
const comments = { annotation: true, jsdoc: false, legal: false };
const MINIFIED = { compress: true, codegen: true, mangle: { reserved: ['WebtopicsError'] } };

/** npm marks the command executable only when it links it, which a rebuild would undo. */
const executable: Plugin = {
  name: 'executable',
  writeBundle: ({ dir = '' }) => chmodSync(join(dir, 'cli.js'), 0o755),
};

/** A method names its training code by a dynamic import, which a bundler would follow although inference never calls it. */
const withoutTraining: Plugin = {
  name: 'without-training',
  load: (id) => (/\/src\/models\/methods\/[^/]+\/train\.ts$/.test(id) ? 'export {};' : null),
};

/** Runs another build, and adds its files to this one's. */
function alsoBuild(
  entry: Record<string, string>,
  plugins: PluginOption[],
  rolldownOptions: Rolldown.RolldownOptions,
  sourcemap = false,
): Plugin {
  return {
    name: `also-build-${Object.keys(entry)[0]}`,
    async generateBundle() {
      const [{ output }] = (await build({
        configFile: false,
        root: ROOT,
        logLevel: 'error',
        publicDir: false,
        plugins,
        build: {
          write: false,
          target: 'es2023',
          sourcemap,
          lib: { entry, formats: ['es'] },
          rolldownOptions,
        },
      })) as Rolldown.RolldownOutput[];
      for (const file of output) {
        const source = file.type === 'chunk' ? file.code : file.source;
        this.emitFile({ type: 'asset', fileName: file.fileName, source });
      }
    },
  };
}

/**
 * `webtopics/infer` is built by itself, as one file. A bundler that does not split code then has nothing more to take in,
 * and a worker's has no dynamic import to refuse. Its names are short, since esbuild does not minify by default.
 */
const inferEntries = () => [
  alsoBuild(
    { 'lib/infer': 'src/infer.ts' },
    [withoutTraining],
    {
      external: isDependency,
      output: { codeSplitting: false, comments, minify: { ...MINIFIED, codegen: false } },
    },
    true,
  ),
  alsoBuild({ infer: 'src/infer.ts' }, [withoutTraining], {
    output: { codeSplitting: false, comments, minify: MINIFIED },
  }),
];

const OF_PACKS = /languages\/(packs|simplify)|@orama|porter2|opencc/;

const selfContained = () =>
  alsoBuild(
    entries(''),
    [
      assemblyScript(),
      reportBundle(),
      importJieba('.'),
      emitJieba('chunks'),
      licenses('THIRD-PARTY-LICENSES.txt', [JIEBA_FOLDER]),
    ],
    {
      output: {
        // All that the main entry imports is one file, where Rolldown would leave forty.
        codeSplitting: { groups: [{ name: 'core', tags: ['$initial'], test: (id) => !OF_PACKS.test(id) }] },
        chunkFileNames: (chunk) => `chunks/${chunkName(chunk)}`,
        comments,
        minify: MINIFIED,
      },
    },
  );

export const libraryPlugins = () => [
  importJieba('../../chunks'),
  executable,
  selfContained(),
  inferEntries(),
];

/** The library and the command, sharing their chunks. */
export const library: BuildEnvironmentOptions = {
  target: 'es2023',
  reportCompressedSize: false,
  minify: false,
  sourcemap: true,
  lib: { entry: { ...entries('lib/'), cli: 'src/cli/main.ts' }, formats: ['es'] },
  rolldownOptions: {
    external: isDependency,
    checks: { pluginTimings: false },
    output: {
      // The command's own chunks may use Node's modules, so they are kept apart from those that a page may load.
      chunkFileNames: (chunk) =>
        `${chunk.moduleIds.some((id) => id.includes('/src/cli/')) ? 'command' : 'lib/chunks'}/${chunkName(chunk)}`,
      comments,
    },
  },
};
