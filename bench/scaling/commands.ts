import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveModel } from '../../src/index.ts';
import { type Case, PASSES } from './inputs.ts';

const REPORT_PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

/** A run of the command, with its peak resident memory. */
export class Ended {
  readonly megabytes: number;
  readonly failed: boolean;
  /** The last thing it said on standard error. */
  readonly message: string;

  constructor(cli: string, args: readonly string[], cwd: string) {
    // Through a shell, since a process inherits the peak of the one that starts it.
    const line = ['-c', '"$0" "$@"; exit $?', process.execPath, '--import', REPORT_PEAK, cli, ...args];
    const { status, stderr } = spawnSync('sh', line, {
      cwd,
      encoding: 'utf8',
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const lines = stderr.trimEnd().split('\n');
    [this.megabytes, this.failed, this.message] = [
      Number(lines.pop()) * 1024e-6,
      status !== 0,
      lines.pop() ?? '',
    ];
  }
}

const FIT = `--topics 20 --warm-start ${PASSES.warmStart} --tolerance 0`;
const CAPPED = `${FIT} --max-passes ${PASSES.maxPasses}`;
const ONLINE = `${FIT} --method online --max-passes 1`;

/** Cases for the built command at `cli`, which run in folders under `home`. */
export function commands(cli: string, home: string): Record<string, Case[]> {
  const command = (name: string, line: string): Case => ({
    name,
    grows: line === 'doctor' ? 'nothing' : 'documents',
    async prepare(inputs) {
      const folder = join(home, String(inputs.size.documents));
      const write = (file: string, content: string | Uint8Array) =>
        writeFileSync(join(folder, file), content);
      mkdirSync(join(folder, 'texts'), { recursive: true });
      const args = line.split(' ');
      if (args.includes('rows.csv')) write('rows.csv', inputs.csv());
      if (args.includes('counts.ldac')) write('counts.ldac', await inputs.ldac());
      if (args.includes('model')) write('model', saveModel(await inputs.lda()));
      if (args.includes('texts'))
        for (const { id, text } of inputs.documents()) write(`texts/${id}.txt`, text);
      return () => {
        const ended = new Ended(cli, args, folder);
        if (ended.failed) throw new Error(`webtopics ${line}: ${ended.message}`);
        return ended;
      };
    },
  });
  return {
    fit: [
      command('fit, CSV', `fit rows.csv ${CAPPED} --out out`),
      command('fit, a folder', `fit texts ${CAPPED} --out out`),
      command('fit, LDA-C', `fit counts.ldac ${CAPPED} --out out`),
    ],
    online: [
      command('fit --method online, CSV', `fit rows.csv ${ONLINE} --out out`),
      command('fit --method online, LDA-C', `fit counts.ldac ${ONLINE} --out out`),
    ],
    commands: [
      command('infer', 'infer model rows.csv'),
      command('evaluate', 'evaluate model rows.csv'),
      command('search', `search rows.csv ${CAPPED} --seeds 2`),
      command('doctor', 'doctor'),
    ],
  };
}
