import { enginesOn, sharedDevice } from '../../browser/gpu/devices.ts';
import { fitParitySuite } from '../../support/fit-parity.ts';
import { blockParitySuite, kernelParitySuite } from '../../support/kernel-parity.ts';
import { samplerParitySuite, sentenceParitySuite } from '../../support/model-kernel-parity.ts';
import { usePartialSubgroups } from './partial-subgroups.ts';

usePartialSubgroups();

const name = 'WebGPU with partial subgroups';
const device = await sharedDevice(true);

// A team has 16 lanes at K = 100, as many as a subgroup holds here. It has 32 at K = 129, and 128 at K = 1024.
kernelParitySuite(name, enginesOn(device), [100, 129, 1024]);
blockParitySuite(name, enginesOn(device));
samplerParitySuite(name, enginesOn(device), [7, 129]);
sentenceParitySuite(name, enginesOn(device));
fitParitySuite(name, () => ({ backend: 'webgpu', device }));
