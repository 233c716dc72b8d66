import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** Writes the notices of a bundle's packages. Vite's own option passes over workers, where most of ours are. */
export function licenses(fileName: string): Plugin {
  return {
    name: 'licenses',
    generateBundle(_, bundle) {
      const modules = Object.values(bundle).flatMap((output) =>
        output.type === 'chunk' ? output.moduleIds : [],
      );
      const folders = new Set(
        modules.flatMap(
          (id) => /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/.][^/]*/.exec(id.replaceAll('\\', '/')) ?? [],
        ),
      );
      const notices = [...folders].toSorted().map((folder) => {
        const read = (name: string) => readFileSync(join(folder, name), 'utf8');
        const { name, license } = JSON.parse(read('package.json')) as Record<string, string>;
        const texts = readdirSync(folder, { withFileTypes: true })
          .filter((file) => file.isFile() && /^(licen[cs]e|notice)/i.test(file.name))
          .map((file) => read(file.name));
        return [`${name} (${license})`, ...texts].join('\n\n');
      });
      this.emitFile({ type: 'asset', fileName, source: notices.join('\n\n\n') });
    },
  };
}
