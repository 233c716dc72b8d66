import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { inject } from 'vitest';

const home = inject('app');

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
    const script = `webtopics() { exec "$0" "${join(home, 'node_modules/webtopics/dist/cli.js')}" "$@"; }; ${line}`;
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
