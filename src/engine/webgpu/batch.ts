import type { Owner } from './owner.ts';
import { LAUNCH_BYTES, launchLayout, type Pipeline } from './pipelines.ts';

const MAX_DISPATCHES = 256;
const MAX_BIND_GROUPS = 4096;
const LARGE_UPLOAD_BYTES = 2 ** 16;

export interface Dispatch {
  readonly pipeline: Pipeline;
  readonly buffers: readonly GPUBuffer[];
  readonly groups: number;
  /** The shader's `Launch`, in 32-bit words. */
  readonly launch: Uint32Array;
}

/** Collects dispatches into one submission, and moves bytes to the device in order with them. */
export class Batch {
  /** Where each workgroup leaves its part of a total. */
  readonly totals: GPUBuffer;
  readonly #owner: Owner;
  readonly #launches: GPUBuffer;
  readonly #launchWords: Uint32Array<ArrayBuffer>;
  readonly #launchStride: number;
  readonly #launchGroup: GPUBindGroup;
  readonly #bindGroups = new Map<string, GPUBindGroup>();
  #dispatches: Dispatch[] = [];

  constructor(owner: Owner, totalsBytes: number) {
    const { device } = owner;
    this.#owner = owner;
    this.#launchStride = Math.max(LAUNCH_BYTES, device.limits.minUniformBufferOffsetAlignment);
    this.#launches = owner.allocate('launches', MAX_DISPATCHES * this.#launchStride, 'uniform');
    this.#launchWords = new Uint32Array(this.#launches.size / 4);
    this.totals = owner.allocate('totals', totalsBytes);
    const entries = [
      { binding: 0, resource: { buffer: this.#launches, size: LAUNCH_BYTES } },
      { binding: 1, resource: { buffer: this.totals } },
    ];
    this.#launchGroup = owner.guard(() => device.createBindGroup({ layout: launchLayout(device), entries }));
  }

  add(dispatch: Dispatch): void {
    if (this.#dispatches.push(dispatch) === MAX_DISPATCHES) this.submit();
  }

  #bindGroup({ pipeline, buffers }: Dispatch): GPUBindGroup {
    const key = `${pipeline.key} ${buffers.map((buffer) => this.#owner.idOf(buffer)).join()}`;
    let group = this.#bindGroups.get(key);
    if (!group) {
      if (this.#bindGroups.size === MAX_BIND_GROUPS) this.#bindGroups.clear();
      const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
      group = this.#owner.device.createBindGroup({ layout: pipeline.layout, entries });
      this.#bindGroups.set(key, group);
    }
    return group;
  }

  submit(): void {
    const [dispatches, stride, { device }] = [this.#dispatches, this.#launchStride, this.#owner];
    this.#dispatches = [];
    this.#owner.throwIfFailed();
    if (dispatches.length === 0) return;
    this.#owner.guard(() => {
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass();
      dispatches.forEach((dispatch, i) => {
        this.#launchWords.set(dispatch.launch, (i * stride) / 4);
        pass.setPipeline(dispatch.pipeline.pipeline);
        pass.setBindGroup(0, this.#launchGroup, [i * stride]);
        pass.setBindGroup(1, this.#bindGroup(dispatch));
        pass.dispatchWorkgroups(dispatch.groups);
      });
      pass.end();
      device.queue.writeBuffer(this.#launches, 0, this.#launchWords.buffer, 0, dispatches.length * stride);
      device.queue.submit([encoder.finish()]);
    });
  }

  upload(buffer: GPUBuffer, offset: number, data: Float32Array | Uint32Array): void {
    this.submit();
    const { queue } = this.#owner.device;
    this.#owner.guard(() => {
      queue.writeBuffer(buffer, offset, data as Uint32Array<ArrayBuffer>);
      // This starts the copy, so that later uploads can use its staging memory again.
      if (data.byteLength >= LARGE_UPLOAD_BYTES) queue.submit([]);
    });
  }
}
