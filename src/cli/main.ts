#!/usr/bin/env node
import { CommanderError } from 'commander';
import { WebtopicsError } from '../core/errors.ts';
import { withFlags } from './flags.ts';
import { createProgram } from './program.ts';
import { ClosedPipe, Terminal } from './terminal.ts';

const FAILED = 1;
const MISUSED = 2;

async function main(): Promise<number> {
  const terminal = new Terminal();
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(name, () => {
      terminal.note('webtopics: Interrupted. No file was left half-written.');
      controller.abort();
      // Dying of the signal itself stops a shell's loop too, and waits for no worker or driver.
      process.kill(process.pid, name);
    });
  }
  try {
    await createProgram({ terminal, signal: controller.signal }).parseAsync();
    return 0;
  } catch (error) {
    if (error instanceof ClosedPipe) return 0;
    if (error instanceof CommanderError) return error.exitCode && MISUSED;
    if (!(error instanceof WebtopicsError)) throw error;
    terminal.note(`webtopics: ${withFlags(error.parts)}`);
    return error.code === 'invalid-option' ? MISUSED : FAILED;
  } finally {
    terminal.endProgress();
  }
}

// Not a top-level await: lazy chunks may import from this one, and would wait for it for ever.
void main().then((code) => (process.exitCode = code));
