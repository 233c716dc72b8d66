// Bundles a TypeScript entry, with its shaders and kernels, and runs it: node scripts/run.mjs ENTRY [ARGS...]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';

const [entry, ...args] = process.argv.slice(2);
const cache = resolve(import.meta.dirname, '../node_modules/.cache');
mkdirSync(cache, { recursive: true });
const outDir = mkdtempSync(join(cache, 'run-'));
try {
  await build({
    configFile: resolve(import.meta.dirname, '../vite.config.ts'),
    mode: 'script',
    logLevel: 'error',
    ssr: { noExternal: ['seedrandom'] },
    build: { ssr: resolve(entry), outDir, rolldownOptions: { output: { entryFileNames: 'main.mjs' } } },
  });
  const command = [...process.execArgv, join(outDir, 'main.mjs'), ...args];
  process.exitCode = spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1;
} finally {
  rmSync(outDir, { recursive: true });
}
