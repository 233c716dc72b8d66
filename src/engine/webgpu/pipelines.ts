import launchSource from '../../../shaders/common/launch.wgsl?raw';
import { deviceRefused } from './failures.ts';
import type { Owner } from './owner.ts';
import { unrollLoops } from './unroll.ts';

/** Lanes in every workgroup: the largest subgroup, and the least that any device allows. */
export const WORKGROUP = 128;
/** Room for a shader's `Launch`. */
export const LAUNCH_BYTES = 128;
/** The value of GPUShaderStage.COMPUTE, which is not a global in Node. */
const COMPUTE = 4;

/** A shader with the entry point `main`, and a struct `Parameters`. Group 0 is shaders/common/launch.wgsl. */
export interface Kernel {
  /** Equal names and constants mean equal code. */
  readonly name: string;
  readonly sources: readonly string[];
  /** Prepended as `const` declarations, since overrides cannot size arrays everywhere. */
  readonly constants?: Readonly<Record<string, number | boolean>>;
  readonly subgroups?: boolean;
  /** Group 1, in order. The default limits leave room for seven storage buffers. */
  readonly bindings: readonly GPUBufferBindingType[];
}

export interface Pipeline {
  readonly key: string;
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

function createLayout(device: GPUDevice, buffers: GPUBufferBindingLayout[]): GPUBindGroupLayout {
  const entries = buffers.map((buffer, binding) => ({ binding, visibility: COMPUTE, buffer }));
  return device.createBindGroupLayout({ entries });
}

export function launchLayout(device: GPUDevice): GPUBindGroupLayout {
  return createLayout(device, [{ type: 'uniform', hasDynamicOffset: true }, { type: 'storage' }]);
}

async function compile(device: GPUDevice, kernel: Kernel, key: string): Promise<Pipeline> {
  const constants = { WORKGROUP, ...kernel.constants };
  const code = [
    kernel.subgroups ? 'enable subgroups;' : '',
    ...Object.entries(constants).map(([name, value]) => `const ${name} = ${value};`),
    launchSource,
    ...kernel.sources.map((source) => unrollLoops(source, constants)),
  ].join('\n');
  const layout = createLayout(
    device,
    kernel.bindings.map((type) => ({ type })),
  );
  const pipeline = await device.createComputePipelineAsync({
    label: kernel.name,
    layout: device.createPipelineLayout({ bindGroupLayouts: [launchLayout(device), layout] }),
    compute: { module: device.createShaderModule({ label: kernel.name, code }), entryPoint: 'main' },
  });
  return { key, pipeline, layout };
}

// Compiling can take longer than a fit, so the fits on one device share its pipelines.
const compiled = new WeakMap<GPUDevice, Map<string, Compiling>>();

/** A pipeline under way. */
export interface Compiling {
  readonly result: Promise<Pipeline>;
  /** Set once `result` has resolved. */
  ready?: Pipeline;
}

/** Starts compiling at once, beside any other kernels. Nobody need await the result. */
export function pipelineFor(owner: Owner, kernel: Kernel): Compiling {
  const { device } = owner;
  const pipelines = compiled.get(device) ?? new Map<string, Compiling>();
  compiled.set(device, pipelines);
  const key = `${kernel.name} ${Object.values(kernel.constants ?? {}).join()}`;
  const known = pipelines.get(key);
  if (known) return known;
  const compiling: Compiling = {
    result: owner
      .guard(() => compile(device, kernel, key))
      .then(
        (pipeline) => (compiling.ready = pipeline),
        async (error: unknown) => {
          pipelines.delete(key);
          // A shader's own error says more than its pipeline's, so it goes first.
          await owner.check().catch(() => {});
          throw deviceRefused(error);
        },
      ),
  };
  compiling.result.catch(() => {});
  pipelines.set(key, compiling);
  return compiling;
}
