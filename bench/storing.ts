// What project.webtopics adds to a fit. After `npm run build`: node scripts/run.mjs bench/storing.ts RUNS INPUT OPTIONS...
// It is timed within the fit, from the opening of its file to the renaming, since whole fits differ by more than it adds.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from '../src/analysis/statistics.ts';

const [runs, ...fit] = process.argv.slice(2);
const PRINT_TIMES = `
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
const times = [];
const note = () => times.push((process.cpuUsage().user + process.cpuUsage().system) / 1e6);
for (const name of ['openSync', 'renameSync']) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    if (String(path).endsWith('project.webtopics.partial')) note();
    return original(path, ...rest);
  };
}
syncBuiltinESMExports();
process.on('exit', () => (note(), console.log(JSON.stringify(times))));`;

function time() {
  const out = mkdtempSync(join(tmpdir(), 'webtopics-storing-'));
  const hook = `data:text/javascript,${encodeURIComponent(PRINT_TIMES)}`;
  const command = ['--import', hook, 'dist/cli.js', 'fit', ...fit, '--out', out];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  const bytes = statSync(join(out, 'project.webtopics'), { throwIfNoEntry: false })?.size ?? 0;
  rmSync(out, { recursive: true });
  if (status !== 0) throw new Error(stderr);
  const [began, ended, all] = JSON.parse(stdout.trim().split('\n').at(-1)!) as number[];
  return { storing: ended - began, rest: all - (ended - began), bytes };
}

const times = Array.from({ length: Number(runs) }, time);
const added = median(times.map(({ storing, rest }) => storing / rest));
console.log(
  `${median(times.map(({ rest }) => rest)).toFixed(2)} s of processor time, and ${(100 * added).toFixed(1)}% more for the project, of ${(times[0].bytes / 1e6).toFixed(1)} MB`,
);
