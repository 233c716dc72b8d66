import { findAdapter, isSoftware, requestDevice } from './adapter.ts';
import { deviceRefused, withinTimeLimit } from './failures.ts';

/** The machine's GPU. Its device is opened when first asked for. */
export interface Gpu {
  readonly software: boolean;
  device(): Promise<GPUDevice>;
  /** Gives up a device that no longer answers, so that the next fit opens another. */
  discard(): void;
}

// Opening a device and compiling for it can take longer than a fit, so all fits share one until it is lost.
// Between fits it holds no buffer, and does not keep Node from exiting.
let kept: Promise<Gpu | undefined> | undefined;

async function open(forget: () => void): Promise<Gpu | undefined> {
  const adapter = await withinTimeLimit(findAdapter());
  if (!adapter) return undefined;
  let opening: Promise<GPUDevice> | undefined;
  async function openDevice(on: GPUAdapter): Promise<GPUDevice> {
    try {
      const device = await withinTimeLimit(requestDevice(on));
      void device.lost.then(forget);
      return device;
    } catch (error) {
      forget();
      throw deviceRefused(error);
    }
  }
  return {
    software: isSoftware(adapter),
    device: () => (opening ??= openDevice(adapter)),
    discard() {
      forget();
      opening?.then((device) => device.destroy()).catch(() => {});
    },
  };
}

/** The same GPU for every caller, or undefined if there is no adapter. */
export function findGpu(): Promise<Gpu | undefined> {
  if (kept) return kept;
  function forget(): void {
    if (kept === finding) kept = undefined;
  }
  const finding: Promise<Gpu | undefined> = (kept = open(forget));
  void finding.then((gpu) => gpu ?? forget(), forget);
  return finding;
}
