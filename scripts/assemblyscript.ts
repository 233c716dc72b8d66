import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';

const ID = 'virtual:wasm-kernels';
const SOURCES = resolve(import.meta.dirname, '../assembly');
const CACHE = resolve(import.meta.dirname, '../node_modules/.cache/assembly');
// Warning 201 is about 64-bit addresses, which are not used.
const FLAGS =
  '-O3 --noAssert --runtime stub --enable simd,threads --importMemory --memoryBase 3072 --disableWarning 201'.split(
    ' ',
  );
const SHARED = ['--sharedMemory', '--maximumMemory', '65536'];

async function compile(flags: string[], sourceText: string): Promise<string> {
  const key = createHash('sha256').update(flags.join(' ')).update(sourceText).digest('hex');
  const cached = join(CACHE, `${key}.wasm`);
  if (!existsSync(cached)) {
    const { default: asc } = await import('assemblyscript/asc');
    const partial = `${cached}.${randomUUID()}`;
    mkdirSync(CACHE, { recursive: true });
    const { error } = await asc.main(['index.ts', '--baseDir', SOURCES, '-o', 'out.wasm', ...flags], {
      // A decorator on a function is not TypeScript, so the linter and formatter see it as a comment.
      readFile(name, base) {
        const path = resolve(base, name);
        return existsSync(path) ? readFileSync(path, 'utf8').replaceAll('// @inline', '@inline') : null;
      },
      stderr: process.stderr,
      writeFile: (_, bytes) => writeFileSync(partial, bytes),
    });
    if (error) throw new Error(`AssemblyScript: ${error.message}`);
    renameSync(partial, cached);
  }
  return readFileSync(cached, 'base64');
}

/** Compiles assembly/ into a module of two base64 strings, so that users serve no .wasm file. */
export function assemblyScript(): Plugin {
  return {
    name: 'assemblyscript',
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    async load(id) {
      if (id !== `\0${ID}`) return null;
      const files = readdirSync(SOURCES).map((name) => join(SOURCES, name));
      for (const file of files) this.addWatchFile(file);
      const text = files.map((file) => readFileSync(file, 'utf8')).join('\0');
      const [plain, shared] = [await compile(FLAGS, text), await compile([...FLAGS, ...SHARED], text)];
      // The two differ only in the memory they import, near their start, so the rest is stored once.
      let common = 0;
      while (common < plain.length && plain.at(-1 - common) === shared.at(-1 - common)) common++;
      const head = (binary: string) => binary.slice(0, binary.length - common);
      return `const tail = "${plain.slice(plain.length - common)}";
export const plain = "${head(plain)}" + tail;
export const shared = "${head(shared)}" + tail;`;
    },
  };
}
