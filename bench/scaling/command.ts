import { spawnSync } from 'node:child_process';

const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

/** Runs the built command. Gives its peak resident memory, and its last line on standard error. */
export function runCommand(cli: string, line: string, cwd: string) {
  // Through a shell, since a process inherits the peak of the one that starts it.
  const args = [
    '-c',
    '"$0" "$@"; exit $?',
    process.execPath,
    '--import',
    REPORT_PEAK,
    cli,
    ...line.split(' '),
  ];
  const { status, stderr } = spawnSync('sh', args, {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const lines = stderr.trimEnd().split('\n');
  const megabytes = Number(lines.pop()) * 1024e-6;
  return { megabytes, failed: status !== 0, message: lines.pop() ?? '' };
}
