import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^[^\0]*\/node_modules\/(?:@[^/]+\/)?[^/.][^/]*/;
const NOTICE_FILE = /^(licen[cs]e|notice|(third|3rd).party)/i;

/** What a package holds of others' work without saying so in a file of its own. */
const EMBEDDED: Readonly<Record<string, string>> = {
  budoux:
    'BudouX and its Thai model, copyright 2021 Google LLC, under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0',
  'jieba-wasm': 'Includes jieba-rs and the dictionary of jieba, both under the MIT licence.',
  seedrandom: 'Includes Alea, copyright 2010 Johannes Baagøe, under the MIT licence.',
  unpdf: 'Includes PDF.js, copyright Mozilla Foundation, under the Apache License 2.0.',
};

function noticesIn(folder: string, name: string): string[] {
  const files = [folder, join(folder, 'dist')]
    .filter((path) => existsSync(path))
    .flatMap((path) => readdirSync(path, { withFileTypes: true }))
    .filter((file) => file.isFile() && NOTICE_FILE.test(file.name));
  if (files.length > 0) return files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8'));
  const section = /^(?:#+ )?licen[cs]e.*\n[^]+/im.exec(readFileSync(join(folder, 'README.md'), 'utf8'));
  if (!section && name in EMBEDDED) return [];
  if (!section) throw new Error(`${folder} has no licence text.`);
  return [section[0]];
}

/** Writes the notices of a bundle's packages, and of those `copied` beside it, each text once.
 * Vite's own option passes over workers and NOTICE files. */
export function licenses(fileName: string, copied: readonly string[] = []): Plugin {
  return {
    name: 'licenses',
    generateBundle(_, bundle) {
      const modules = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
      const folders = new Set(
        [...modules, ...copied].flatMap((id) => PACKAGE_FOLDER.exec(id.replaceAll('\\', '/')) ?? []),
      );
      const holders = new Map<string, string[]>();
      for (const folder of [...folders].toSorted()) {
        const manifest = readFileSync(join(folder, 'package.json'), 'utf8');
        const { name, version, license } = JSON.parse(manifest) as Record<string, string>;
        for (const text of noticesIn(folder, name).concat(EMBEDDED[name] ?? []))
          holders.set(text, [...(holders.get(text) ?? []), `${name} ${version} (${license})`]);
      }
      const notices = [...holders].map(([text, names]) => `${names.join('\n')}\n\n${text.trim()}\n`);
      this.emitFile({ type: 'asset', fileName, source: notices.join(`\n${'='.repeat(100)}\n\n`) });
    },
  };
}
