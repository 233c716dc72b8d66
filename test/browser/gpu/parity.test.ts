import { fitParitySuite } from '../../support/fit-parity.ts';
import { blockParitySuite, kernelParitySuite } from '../../support/kernel-parity.ts';
import { samplerParitySuite, sentenceParitySuite } from '../../support/model-kernel-parity.ts';
import { enginesOn, sharedDevice } from './devices.ts';

// Each K compiles every kernel anew, so the two paths share out the team shapes. The fits add K = 1, 7, 100 and 257.
for (const subgroups of [true, false]) {
  const name = `WebGPU ${subgroups ? 'with' : 'without'} subgroups`;
  const device = await sharedDevice(subgroups);
  kernelParitySuite(name, enginesOn(device), subgroups ? [1, 7, 33, 100] : [7, 257, 4096]);
  blockParitySuite(name, enginesOn(device));
  samplerParitySuite(name, enginesOn(device), subgroups ? [1, 7, 33] : [100]);
  if (subgroups) sentenceParitySuite(name, enginesOn(device));
  fitParitySuite(name, () => ({ backend: 'webgpu', device }));
}
