import { resolve } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';

const ID = 'virtual:report-page';
const ENTRY = resolve(import.meta.dirname, '../src/views/report/page.tsx');

async function bundle(): Promise<{ code: string; files: string[] }> {
  const [{ output }] = (await build({
    configFile: false,
    root: resolve(import.meta.dirname, '..'),
    logLevel: 'error',
    publicDir: false,
    // A dev server or a test run would otherwise get the development JSX, which holds file paths.
    oxc: { jsx: { development: false } },
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      target: 'es2023',
      license: { fileName: 'licenses.json' },
      lib: { entry: ENTRY, formats: ['iife'], name: 'report', cssFileName: 'style' },
    },
  })) as Rolldown.RolldownOutput[];
  const [chunk] = output;
  const asset = (name: string) =>
    String((output.find(({ fileName }) => fileName === name) as Rolldown.OutputAsset).source);
  const packages = JSON.parse(asset('licenses.json')) as { name: string; text: string }[];
  const notices = [...new Set(packages.map(({ text }) => text))].map((text) => {
    const names = packages.filter((other) => other.text === text).map(({ name }) => name);
    return `${names.join(', ')}\n${text}`;
  });
  // Either sequence would change where an inline script ends.
  const script = chunk.code.replaceAll(/<(?=\/script|!--)/gi, '\\x3c');
  const page = { script, style: asset('style.css'), licenses: notices.join('\n\n').replaceAll('--', '-') };
  return {
    code: `export default ${JSON.stringify(page)};`,
    files: chunk.moduleIds.filter((file) => file.startsWith(resolve(ENTRY, '../../..'))),
  };
}

/** Bundles the report's page into a module of strings, so that report.html is one file. */
export function reportBundle(): Plugin {
  return {
    name: 'report-bundle',
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    async load(id) {
      if (id !== `\0${ID}`) return null;
      const { code, files } = await bundle();
      for (const file of files) this.addWatchFile(file);
      return code;
    },
  };
}
