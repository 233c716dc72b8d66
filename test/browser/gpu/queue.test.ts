import { expect, onTestFinished, test } from 'vitest';
import { Owner } from '../../../src/engine/webgpu/owner.ts';
import { Queue } from '../../../src/engine/webgpu/queue.ts';
import { altered, sharedDevice } from './devices.ts';

const shared = await sharedDevice(true);
const IDLE = {
  name: 'idle',
  sources: ['struct Parameters { unused: u32 }\n@compute @workgroup_size(1) fn main() {}'],
  bindings: [],
};

test('serial work that moves few bytes is still waited for in stretches', async () => {
  let launches = 0;
  const launchesAtReports = [];
  const device = altered(shared, {
    createCommandEncoder() {
      const encoder = shared.createCommandEncoder();
      function beginComputePass() {
        const pass = encoder.beginComputePass();
        return altered(pass, {
          dispatchWorkgroups: (groups) => (launches++, pass.dispatchWorkgroups(groups)),
        });
      }
      return altered(encoder, { beginComputePass });
    },
    queue: altered(shared.queue, {
      onSubmittedWorkDone: () => (launchesAtReports.push(launches), shared.queue.onSubmittedWorkDone()),
    }),
  });
  const owner = new Owner(device, 0);
  onTestFinished(() => owner.dispose());
  const queue = new Queue(owner, 2 ** 16);
  for (let i = 0; i < 1300; i++) queue.launch({ kernel: IDLE, buffers: [], groups: 1, work: 1, turns: 2000 });
  await queue.finish();
  // A stretch is 16 submissions of 50,000 turns.
  expect(launchesAtReports).toEqual([400, 800, 1200]);
});
