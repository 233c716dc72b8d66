import { globals } from 'webgpu';
import { expect, test } from 'vitest';
import { newAdapter } from '../../browser/gpu/devices.ts';
import { usePartialSubgroups } from './partial-subgroups.ts';

usePartialSubgroups();

const COUNT_INVOCATIONS = `
  enable subgroups;
  @group(0) @binding(0) var<storage, read_write> sizes: vec2u;

  @compute @workgroup_size(64)
  fn main(@builtin(local_invocation_index) index: u32, @builtin(subgroup_size) reported: u32) {
    let present = subgroupAdd(1u);
    if (index == 0) { sizes = vec2u(reported, present); }
  }`;

// A lavapipe that filled its subgroups would pass the other tests in this folder whatever the shaders assume.
test('the adapter reports subgroups of 32 and fills 16', async () => {
  const adapter = await newAdapter();
  expect([adapter.info.subgroupMinSize, adapter.info.subgroupMaxSize]).toEqual([32, 32]);

  const { GPUBufferUsage: Usage, GPUMapMode } = globals;
  const device = await adapter.requestDevice({ requiredFeatures: ['subgroups'] });
  const module = device.createShaderModule({ code: COUNT_INVOCATIONS });
  const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module } });
  const sizes = device.createBuffer({ size: 8, usage: Usage.STORAGE | Usage.COPY_SRC });
  const copy = device.createBuffer({ size: 8, usage: Usage.MAP_READ | Usage.COPY_DST });
  const entries = [{ binding: 0, resource: { buffer: sizes } }];

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  encoder.copyBufferToBuffer(sizes, 0, copy, 0, 8);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  const [reported, present] = new Uint32Array(copy.getMappedRange());
  device.destroy();

  expect({ reported, present }).toEqual({ reported: 32, present: 16 });
});
