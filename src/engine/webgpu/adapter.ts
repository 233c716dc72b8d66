const DRIVER_VARIABLES = ['VK_ICD_FILENAMES', 'VK_DRIVER_FILES', 'VK_ADD_DRIVER_FILES'];
/** The folder of every open-source driver's devices, NVIDIA's own, and that of Windows' Linux subsystem. */
const GPU_FILES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];

// Kept for good: Node aborts if Dawn's instance is collected while a device lives. Idle, it does not delay exit.
let dawn: Promise<GPU> | undefined;

/** On Linux without a GPU, Dawn would spend 0.2 s on drivers and print their complaints. */
function mayHaveGpu(): boolean {
  if (process.platform !== 'linux' || DRIVER_VARIABLES.some((name) => process.env[name])) return true;
  const { existsSync } = process.getBuiltinModule('node:fs');
  return GPU_FILES.some((path) => existsSync(path));
}

function findWebGpu(): GPU | Promise<GPU> | undefined {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!globalThis.process?.versions?.node || !mayHaveGpu()) return undefined;
  // The name is computed, so that no bundler looks for the package. A constant would be inlined.
  const name = new URL('package:webgpu').pathname;
  dawn ??= import(/* @vite-ignore */ /* webpackIgnore: true */ name).then(
    (module: { create(flags: string[]): GPU }) => module.create([]),
  );
  return dawn;
}

/** The best adapter of the browser or, in Node, of the package `webgpu`. An adapter gives one device only. */
export async function findAdapter(): Promise<GPUAdapter | undefined> {
  try {
    return (await (await findWebGpu())?.requestAdapter({ powerPreference: 'high-performance' })) ?? undefined;
  } catch {
    // The package is optional, and does not load on every system.
    return undefined;
  }
}

export function describeAdapter(info: GPUAdapterInfo | undefined): string {
  const parts = [info?.vendor, info?.architecture, info?.device];
  return info?.description || parts.filter(Boolean).join(' ') || 'a GPU';
}

/** Whether the adapter is a program on the CPU. Not every host flags those, so their names count too. */
export function isSoftware({ info }: GPUAdapter): boolean {
  return info?.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render/i.test(describeAdapter(info));
}

/** A device with the adapter's largest buffers and, unless declined, its subgroups. */
export function requestDevice(adapter: GPUAdapter, { subgroups = true } = {}): Promise<GPUDevice> {
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  return adapter.requestDevice({
    label: 'webtopics',
    requiredFeatures: subgroups && adapter.features.has('subgroups') ? ['subgroups'] : [],
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
}
