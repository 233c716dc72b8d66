import { resolve } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';

const ROOT = resolve(import.meta.dirname, '..');

/** A method names its training code by a dynamic import, which a bundler would follow although nothing here calls it. */
const withoutTraining: Plugin = {
  name: 'without-training',
  load: (id) => (/\/src\/models\/methods\/[^/]+\/train\.ts$/.test(id) ? 'export {};' : null),
};

/**
 * Builds `webtopics/infer` by itself, as one file without imports. A bundler that does not split code then has nothing
 * more to take in, and a worker's has no dynamic import to refuse.
 */
export function inferEntry(output: Rolldown.OutputOptions, plugins: Plugin[]): Plugin {
  return {
    name: 'infer-entry',
    async generateBundle() {
      const [built] = (await build({
        configFile: false,
        root: ROOT,
        logLevel: 'error',
        publicDir: false,
        plugins: [withoutTraining],
        build: {
          write: false,
          target: 'es2023',
          lib: { entry: 'src/infer.ts', formats: ['es'], fileName: 'infer' },
          rolldownOptions: { plugins, output: { ...output, codeSplitting: false } },
        },
      })) as Rolldown.RolldownOutput[];
      for (const file of built.output)
        this.emitFile({
          type: 'asset',
          fileName: file.fileName,
          source: file.type === 'chunk' ? file.code : file.source,
        });
    },
  };
}
