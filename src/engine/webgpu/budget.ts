/** 25 ms on a device that moves 0.6 GB/s, which is slower than any GPU. */
const FIRST_BYTES = 16e6;
const LEAST_BYTES = 4e6;
const MOST_BYTES = 64e9;
const WANTED_MS = 25;
/** Watchdogs reset a GPU after 640 ms on Intel's Linux driver, and after 2 s on Windows. */
const LONGEST_MS = 100;
/** How late the news that work is done may come. Firefox looks only every 100 ms. */
const LATENCY_MS = 200;

/**
 * The work that one submission may hold, counted in bytes moved. It starts small enough for any GPU's watchdog, and
 * grows with the speed that the device shows, since cutting a dispatch idles a large GPU. Cuts change no result.
 */
export class Budget {
  bytes = FIRST_BYTES;

  /** Learns that so much work was done in at most so long. */
  observe(work: number, milliseconds: number): void {
    if (work < this.bytes) return;
    const least = (work * WANTED_MS) / Math.max(milliseconds, 1);
    const most = (work * LONGEST_MS) / Math.max(milliseconds - LATENCY_MS, 1);
    const bytes = Math.min(Math.max(this.bytes, least), most);
    this.bytes = Math.min(Math.max(bytes, LEAST_BYTES), MOST_BYTES);
  }
}

const budgets = new WeakMap<GPUDevice, Budget>();

/** A later fit on a device starts with what the earlier ones learned. */
export function budgetOf(device: GPUDevice): Budget {
  if (!budgets.has(device)) budgets.set(device, new Budget());
  return budgets.get(device)!;
}
