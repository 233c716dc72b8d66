import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { checkInteger } from '../../core/checks.ts';
import { messageOf } from '../../core/errors.ts';
import { misuse, systemCode } from '../errors.ts';
import { parseNumber } from '../flags.ts';
import { InputFiles } from '../input-files.ts';
import type { Job } from '../job.ts';
import { checkDestination } from '../output-files.ts';
import { describeSample, openFit } from '../stored-fit.ts';
import { WorkbenchEdits } from '../workbench-edits.ts';
import { WorkbenchServer } from '../workbench-server.ts';

interface Flags {
  readonly port?: string;
  readonly fresh?: true;
  readonly json?: true;
}

/** A browser keeps work under the port that it came from, so that should be the same each time. */
export const USUAL_PORT = 28_451;
const PORTS_TRIED = 20;
const LOOPBACK = '127.0.0.1';

/** Listens on the port that was asked for, or on the first usual one that is free. */
async function listen(server: Server, asked: number | undefined): Promise<number> {
  for (let port = asked ?? USUAL_PORT; ; port++) {
    try {
      await once(server.listen(port, LOOPBACK), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const isTaken = systemCode(error) === 'EADDRINUSE';
      if (isTaken && asked === undefined && port < USUAL_PORT + PORTS_TRIED) continue;
      throw misuse(
        `Port ${port} ${isTaken ? 'is in use' : `cannot be used (${messageOf(error)})`}. Give another --port.`,
      );
    }
  }
}

/** Opens the fit, and says where the changes to it go. */
async function openEdits(job: Job, path: string, resume: boolean): Promise<WorkbenchEdits> {
  const { terminal } = job;
  const stored = await openFit(job, path);
  const edits = new WorkbenchEdits(job, path, stored, resume);
  const { place, others } = edits;
  terminal.note(...describeSample(stored));
  if (place.revision)
    terminal.note('Continuing with your earlier changes. To start from the fit itself, add --fresh.');
  if (others.length > 0)
    terminal.note(`Other changes are in ${others.join(', ')}. Open one in place of ${path}.`);
  try {
    checkDestination(place.path, new InputFiles());
  } catch (error) {
    terminal.note(messageOf(error), 'So keep any changes with "Save project" in the workbench.');
    return edits;
  }
  terminal.note(
    `Changes are saved in ${place.path} as you make them. The commands take that file in place of a folder.`,
  );
  if (stored.folder)
    terminal.note(
      `The fit's own files stay as they are. To give them your names: webtopics name ${path} --from ${place.path}`,
    );
  return edits;
}

/** Returns once it listens. The process then lasts until it is interrupted. */
export async function open(job: Job, path: string | undefined, flags: Flags): Promise<void> {
  const { terminal } = job;
  const asked =
    flags.port === undefined
      ? undefined
      : checkInteger('--port', parseNumber(flags.port, { name: '--port' }), 0, 65_535);
  const edits = path === undefined ? undefined : await openEdits(job, path, !flags.fresh);
  const workbench = new WorkbenchServer(terminal, edits);
  const { createServer } = await import('node:http');
  const port = await listen(
    createServer((request, response) => workbench.handle(request, response)),
    asked,
  );
  const again = port === USUAL_PORT ? '' : ` To return to it, add --port ${port}.`;
  terminal.note(
    `${edits ? 'Work on other texts' : 'Your work'} is kept in the browser, under port ${port}.${again}`,
    'Open this address in a browser on this computer. Ctrl-C stops the command.',
  );
  const url = `http://${LOOPBACK}:${port}${workbench.path}`;
  await (flags.json ? terminal.printJson({ url, edits: edits?.place.path }) : terminal.print(url));
}
