import { fitParitySuite } from '../../support/fit-parity.ts';
import { kernelParitySuite } from '../../support/kernel-parity.ts';
import { enginesOn, sharedDevice } from './devices.ts';

for (const subgroups of [true, false]) {
  const name = `WebGPU ${subgroups ? 'with' : 'without'} subgroups`;
  const device = await sharedDevice(subgroups);
  kernelParitySuite(name, enginesOn(device), [1, 7, 13, 33, 100, 257, 1024]);
  fitParitySuite(name, () => ({ backend: 'webgpu', device }));
}
