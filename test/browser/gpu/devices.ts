import { afterAll, assert, expect } from 'vitest';
import { findAdapter, requestDevice } from '../../../src/engine/webgpu/adapter.ts';
import { createUncheckedEngine } from '../../../src/engine/webgpu/index.ts';

export async function newAdapter() {
  const adapter = await findAdapter();
  if (!adapter) throw new Error('These tests need a WebGPU adapter.');
  return adapter;
}

export async function newDevice(subgroups = true) {
  const device = await requestDevice(await newAdapter(), { subgroups });
  expect(device.features.has('subgroups')).toBe(subgroups);
  return device;
}

/** A device for a whole test file, on which no error may escape the engine's scopes. */
export async function sharedDevice(subgroups: boolean) {
  const device = await newDevice(subgroups);
  const escaped = [];
  device.addEventListener('uncapturederror', (event) => escaped.push(event.error.message));
  afterAll(() => {
    device.destroy();
    expect(escaped).toEqual([]);
  });
  return device;
}

export const enginesOn = (device, tuning?) => async (request) =>
  createUncheckedEngine(request, device, tuning);

/** The object with some members replaced. */
export function altered<T extends object>(target: T, members: object): T {
  return new Proxy(target, {
    get(_, key) {
      const value = key in members ? members[key] : target[key];
      return typeof value === 'function' ? value.bind(target) : value;
    },
  });
}

/** A device that reports smaller limits, and throws when they are passed. */
export function withLimits(device: GPUDevice, small): GPUDevice {
  const limits = altered(device.limits, small);
  const bound = (buffer) => (buffer.label === 'launches' ? 0 : buffer.size);
  return altered(device, {
    limits,
    createBindGroup(descriptor) {
      const sizes = descriptor.entries.map(({ resource }) => bound(resource.buffer));
      assert(Math.max(...sizes) <= limits.maxStorageBufferBindingSize, 'a binding is too large');
      return device.createBindGroup(descriptor);
    },
    createBuffer(descriptor) {
      assert(descriptor.size <= limits.maxBufferSize, 'a buffer is too large');
      return device.createBuffer(descriptor);
    },
    createCommandEncoder() {
      const encoder = device.createCommandEncoder();
      return altered(encoder, {
        beginComputePass() {
          const pass = encoder.beginComputePass();
          return altered(pass, {
            dispatchWorkgroups(groups) {
              assert(groups <= limits.maxComputeWorkgroupsPerDimension, 'a dispatch is too wide');
              pass.dispatchWorkgroups(groups);
            },
          });
        },
      });
    },
  });
}

/** A device that lists its live buffers. `change` may alter what is asked for. */
export function tracked(device: GPUDevice, change = (descriptor) => descriptor) {
  const live = new Set();
  function createBuffer(descriptor) {
    const buffer = device.createBuffer(change(descriptor));
    const destroy = buffer.destroy.bind(buffer);
    buffer.destroy = () => {
      live.delete(buffer);
      destroy();
    };
    live.add(buffer);
    return buffer;
  }
  return { device: altered(device, { createBuffer }), live };
}
