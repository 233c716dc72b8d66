// What project.webtopics adds to a fit. After `npm run build`: node scripts/run.mjs bench/storing.ts RUNS INPUT OPTIONS...
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from '../src/analysis/statistics.ts';

const [runs, ...fit] = process.argv.slice(2);
const PRINT_CPU = `data:text/javascript,process.on('exit', () => console.log(JSON.stringify(process.cpuUsage())))`;

function time(...more: string[]) {
  const out = mkdtempSync(join(tmpdir(), 'webtopics-storing-'));
  const started = performance.now();
  const command = ['--import', PRINT_CPU, 'dist/cli.js', 'fit', ...fit, '--out', out, ...more];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  const wall = (performance.now() - started) / 1000;
  const bytes = statSync(join(out, 'project.webtopics'), { throwIfNoEntry: false })?.size ?? 0;
  rmSync(out, { recursive: true });
  if (status !== 0) throw new Error(stderr);
  const { user, system } = JSON.parse(stdout.trim().split('\n').at(-1)!) as NodeJS.CpuUsage;
  return { wall, cpu: (user + system) / 1e6, bytes };
}

const pairs = Array.from({ length: Number(runs) }, () => [time('--no-project'), time()]);
for (const measure of ['cpu', 'wall'] as const) {
  const without = median(pairs.map(([plain]) => plain[measure]));
  const added = median(pairs.map(([plain, storing]) => storing[measure] - plain[measure]));
  console.log(
    `${measure}: ${without.toFixed(2)} s, and ${((100 * added) / without).toFixed(1)}% more with the project`,
  );
}
console.log(`${(pairs[0][1].bytes / 1e6).toFixed(1)} MB`);
