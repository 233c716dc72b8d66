import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '../..');

/**
 * Builds and packs the package, and installs the tarball outside the checkout, leaving dist/ alone. Tests get the
 * tarball as `inject('tarball')`, and the folder that depends on it as `inject('app')`.
 */
export default function install({ provide }) {
  const home = mkdtempSync(join(tmpdir(), 'webtopics-'));
  const [stage, app] = [join(home, 'stage'), join(home, 'app')];
  const env = { ...process.env, NODE_ENV: 'production' };
  const run = (cwd, line) => execSync(line, { cwd, env, encoding: 'utf8' }).trim();

  run(ROOT, `npx vite build --outDir "${join(stage, 'dist')}" --emptyOutDir`);
  run(
    ROOT,
    `npx vite build --logLevel error --config demo/vite.config.ts --outDir "${join(stage, 'dist/workbench')}" --emptyOutDir`,
  );
  run(ROOT, `npx tsc -p tsconfig.build.json --noCheck --outDir "${join(stage, 'dist/types')}"`);
  // Without its scripts, since packing would run the build again.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  writeFileSync(join(stage, 'package.json'), JSON.stringify(manifest));
  for (const name of ['README.md', 'LICENSE', ...manifest.files])
    if (name !== 'dist' && existsSync(join(ROOT, name)))
      cpSync(join(ROOT, name), join(stage, name), { recursive: true });
  const tarball = join(stage, run(stage, 'npm pack --silent'));

  mkdirSync(app);
  writeFileSync(join(app, 'package.json'), '{ "type": "module" }');
  run(app, `npm install --offline --no-audit --no-fund "${tarball}"`);
  provide('app', app);
  provide('tarball', tarball);
  return () => rmSync(home, { recursive: true, force: true });
}
