import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { usePartialSubgroups } from './partial-subgroups.ts';

usePartialSubgroups();

test('Node exits by itself, though the device is kept after a fit', () => {
  const args = ['scripts/run.mjs', 'test/drivers/lavapipe/two-fits.ts'];
  const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8', timeout: 120_000 });
  expect({ status, stdout }).toEqual({ status: 0, stdout: 'webgpu\nwebgpu\n' });
});
