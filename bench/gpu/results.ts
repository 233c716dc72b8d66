import { median } from '../../src/analysis/statistics.ts';
import type { Figure } from './job.ts';

type Row = Figure & { job: string; share?: number };

/** For each figure of a job that ran several times, the run with the median time, or else one that failed. */
export function medians(figures: readonly Figure[]): Figure[] {
  return [...new Set(figures.map(({ name }) => name))].map((name) => {
    const runs = figures.filter((figure) => figure.name === name);
    const milliseconds = median(runs.map((run) => run.milliseconds ?? NaN));
    return runs.find(({ failed }) => failed) ?? { ...runs[0], milliseconds };
  });
}

/** The figures so far. Each is printed as it comes. */
export class Results {
  readonly rows: Row[] = [];
  /** Bytes a millisecond, read and written, of the faster copy. */
  #bandwidth = 0;

  get failures(): Row[] {
    return this.rows.filter(({ failed }) => failed);
  }

  record(job: string, figure: Figure): void {
    const { name, milliseconds, bytes, note, failed } = figure;
    const rate = bytes && milliseconds ? bytes / milliseconds : undefined;
    const isCopy = job === 'copy bandwidth';
    if (rate && isCopy) this.#bandwidth = Math.max(this.#bandwidth, rate);
    const share = rate && this.#bandwidth && !isCopy ? rate / this.#bandwidth : undefined;
    this.rows.push({ job, ...figure, share });
    const cells = [
      name.padEnd(49),
      milliseconds && `${milliseconds.toFixed(3)} ms`.padStart(13),
      rate && `${(rate / 1e6).toFixed(1)} GB/s`.padStart(12),
      share && `${(100 * share).toFixed(0)}%`.padStart(5),
      failed && ' FAILED',
      note && ` ${note}`,
    ];
    console.log(`  ${cells.filter(Boolean).join(' ')}`);
  }

  summarise(): void {
    console.log();
    for (const { name, milliseconds } of this.rows.filter(({ job }) => job === 'PyTorch')) {
      const ours = this.rows.find(
        (row) => row.job.startsWith(`kernels, ${name},`) && row.name === 'pass, PLSA',
      );
      if (!ours?.milliseconds || !milliseconds) continue;
      console.log(
        `${name}: our PLSA pass takes ${(ours.milliseconds / milliseconds).toFixed(2)} of PyTorch's time`,
      );
    }
    for (const { job, name } of this.failures) console.log(`FAILED: ${job}: ${name}`);
    const seconds = (performance.now() / 1000).toFixed(0);
    console.log(`${this.rows.length} lines, ${this.failures.length} failed, in ${seconds} s`);
  }
}
