// Prepares the benchmarks' corpora from public sources. docs/performance.md describes them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { CORPORA } from './corpora.ts';
import { Downloads, sha256 } from './download.ts';
import { splitFiles } from './hold-out.ts';

const USAGE = `npm run bench:corpora -- [NAME...] [--out corpora] [--downloads OUT/downloads] [--site https://github.com]
Writes each split to OUT/NAME. The names are ${Object.keys(CORPORA).join(', ')}; all by default. sotu needs no download.`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: 'string', default: 'corpora' },
    downloads: { type: 'string' },
    site: { type: 'string', default: 'https://github.com' },
    help: { type: 'boolean' },
  },
});
const downloads = new Downloads(values.downloads ?? join(values.out, 'downloads'), values.site);

async function prepare(name: string): Promise<void> {
  const recipe = CORPORA[name];
  const files = splitFiles(await recipe.read(downloads));
  const found = sha256([...files.values()]);
  if (found !== recipe.sha256) throw new Error(`The split has the checksum ${found}, not ${recipe.sha256}.`);
  const folder = join(values.out, name);
  mkdirSync(folder, { recursive: true });
  for (const [file, text] of files) writeFileSync(join(folder, `${file}.gz`), gzipSync(text, { level: 1 }));
  console.log(`${folder}: ${recipe.credit}`);
}

if (values.help || positionals.some((name) => !Object.hasOwn(CORPORA, name))) {
  console.error(USAGE);
  process.exit(values.help ? 0 : 2);
}
for (const name of positionals.length > 0 ? positionals : Object.keys(CORPORA)) {
  await prepare(name).catch((error: Error) => {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  });
}
