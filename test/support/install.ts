import { execSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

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
    `npx vite build --logLevel error --mode package --config demo/vite.config.ts --outDir "${join(stage, 'dist/workbench')}" --emptyOutDir`,
  );
  run(ROOT, `npx tsc -p tsconfig.build.json --noCheck --outDir "${join(stage, 'dist/types')}"`);
  // Without its scripts, since packing would run the build again.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  writeFileSync(join(stage, 'package.json'), JSON.stringify(manifest));
  for (const name of ['README.md', 'LICENSE', ...manifest.files])
    if (name !== 'dist' && existsSync(join(ROOT, name)))
      cpSync(join(ROOT, name), join(stage, name), { recursive: true });
  const tarball = join(stage, run(stage, 'npm pack --silent'));

  // npm would ask the registry for the dependencies. They are links to the checkout's, and no other package is there.
  const modules = join(app, 'node_modules');
  const link = (target, name) => {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    symlinkSync(target, join(modules, name));
  };
  mkdirSync(join(modules, 'webtopics'), { recursive: true });
  run(join(modules, 'webtopics'), `tar -xzf "${tarball}" --strip-components 1`);
  link(join(modules, 'webtopics', manifest.bin.webtopics), '.bin/webtopics');
  for (const name of Object.keys(manifest.dependencies)) link(join(ROOT, 'node_modules', name), name);
  writeFileSync(join(app, 'package.json'), '{ "type": "module" }');
  provide('app', app);
  provide('tarball', tarball);
  return () => rmSync(home, { recursive: true, force: true });
}
