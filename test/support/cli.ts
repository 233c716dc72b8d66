import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll } from 'vitest';

const ROOT = resolve(import.meta.dirname, '../..');
let home;

/** Bundles the command as the package's build does, once for the test file that calls this. */
export function bundleCommand() {
  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), 'webtopics-'));
    writeFileSync(join(home, 'package.json'), '{ "type": "module" }');
    await build({ root: ROOT, logLevel: 'error', build: { outDir: join(home, 'dist') } });
  });
  afterAll(() => rmSync(home, { recursive: true, force: true }));
}

/** A fresh folder with the given files, in which the command runs. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(home, 'work-'));
  const path = (name) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  /** Runs a shell line in which `webtopics` is the command. `result` resolves when the process ends by itself. */
  function start(line, input = '') {
    const script = `webtopics() { exec "$0" "${join(home, 'dist/cli.js')}" "$@"; }; ${line}`;
    const child = spawn('bash', ['-c', script, process.execPath], { cwd: folder });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    child.stdin.on('error', () => {}).end(input);
    const result = new Promise((done) =>
      child.on('close', (code, signal) => done({ code, signal, ...output })),
    );
    return { child, output, result };
  }

  return {
    path,
    start,
    run: (line, input) => start(line, input).result,
    read: (name) => readFileSync(path(name), 'utf8'),
  };
}
