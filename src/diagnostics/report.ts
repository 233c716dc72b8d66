import type { KernelError } from '../engine/parity/compare.ts';
import type { SamplerDeviation } from './sampler-parity.ts';

export interface AdapterReport {
  readonly name: string;
  readonly vendor: string;
  readonly architecture: string;
  /** Whether it is a program on the CPU, which `auto` never picks. */
  readonly software: boolean;
  /** The least and the most lanes of a subgroup; null without subgroups. */
  readonly subgroups: readonly [number, number] | null;
}

/** One sweep of the default rule over a generated corpus. */
export interface SweepTiming {
  readonly topics: number;
  readonly nonZeros: number;
  readonly milliseconds: number;
}

/** What `checkDevice` found of one backend. */
export interface BackendReport {
  readonly backend: 'webgpu' | 'wasm';
  readonly available: boolean;
  /** Whether it ran, and agreed with the reference. */
  readonly ok: boolean;
  /** The adapter or the number of threads, in words. */
  readonly device?: string;
  /** The kernel that is furthest from the reference. */
  readonly parity?: KernelError;
  /** The sampler whose distribution is furthest from the reference's. */
  readonly samplers?: SamplerDeviation;
  readonly benchmark?: SweepTiming;
  /** Why it is not available, or what went wrong. */
  readonly problem?: string;
}

/** What `checkDevice` found, as plain JSON. */
export interface DeviceReport {
  /** Whether every available backend is right. */
  readonly ok: boolean;
  /** The browser, or the runtime and the system. */
  readonly platform: string;
  readonly adapter: AdapterReport | null;
  /** The adapter's limits that bear on a fit. */
  readonly limits: Readonly<Record<string, number>> | null;
  /** What the backend 'auto' picks here for a large job. A small one always runs on 'wasm'. */
  readonly automatic: 'webgpu' | 'wasm';
  readonly backends: readonly BackendReport[];
}

const whole = (value: number) => value.toLocaleString('en');

function adapterLines({ adapter, limits }: DeviceReport): string[] {
  if (!adapter) return ['GPU adapter: none'];
  const { name, software, subgroups } = adapter;
  return [
    `GPU adapter: ${name} (${software ? 'software' : 'hardware'})`,
    `  subgroups: ${subgroups ? `${[...new Set(subgroups)].join(' to ')} lanes` : 'none'}`,
    ...Object.entries(limits ?? {}).map(([limit, value]) => `  ${limit}: ${whole(value)}`),
  ];
}

function describeTiming({ topics, nonZeros, milliseconds }: SweepTiming): string {
  const rate = (nonZeros / milliseconds / 1000).toFixed(milliseconds * 1000 > nonZeros ? 2 : 1);
  const sweep = `${whole(nonZeros)} non-zeros at ${topics} topics in ${milliseconds.toFixed(2)} ms`;
  return `${rate} million non-zeros a second (${sweep})`;
}

function backendLines({
  backend,
  available,
  ok,
  device,
  parity,
  samplers,
  benchmark,
  problem,
}: BackendReport): string[] {
  return [
    `${backend}: ${ok ? 'ok' : available ? 'FAILED' : 'not available'}${device ? `, on ${device}` : ''}`,
    parity && `  largest error against the reference: ${parity.error.toExponential(1)} (${parity.kernel})`,
    samplers && `  samplers against the reference: within ${samplers.deviation.toFixed(1)} standard errors`,
    benchmark && `  speed: ${describeTiming(benchmark)}`,
    problem && `  ${problem}`,
  ].filter((line) => line !== undefined);
}

/**
 * What `checkDevice` found, as text to read or copy.
 *
 * @example
 * console.log(formatDeviceReport(await checkDevice()));
 */
export function formatDeviceReport(report: DeviceReport): string {
  return [
    `Platform: ${report.platform}`,
    ...adapterLines(report),
    '',
    ...report.backends.flatMap(backendLines),
    '',
    `${report.automatic === 'wasm' ? 'Fits use wasm' : 'Large fits use webgpu, and small ones wasm,'} by default. ${report.ok ? 'All checks passed.' : 'A check FAILED.'}`,
  ].join('\n');
}
