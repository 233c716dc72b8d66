import subgroupSource from '../../../shaders/common/cluster-subgroup.wgsl?raw';
import portableSource from '../../../shaders/common/cluster-portable.wgsl?raw';
import teamSource from '../../../shaders/common/team.wgsl?raw';
import { KEPT, MIN_WEIGHT, OTHERS, PRIOR, TOKENS } from '../engine.ts';
import { type Kernel, WORKGROUP } from './pipelines.ts';
import { vectorsOf } from './tables.ts';

/** Departures from the usual shape, which the benchmark compares with it. */
export interface Tuning {
  /** The most vec4s of a row that one lane holds. */
  readonly vectorsPerLane?: number;
  /** The vec4 loads that each lane of a sweep keeps in flight. */
  readonly loads?: number;
}

/** How lanes share a row of K floats. It depends on K and the device alone, so results never vary by run. */
export interface Team {
  readonly topics: number;
  /** The lanes of a team: a power of two up to WORKGROUP. */
  readonly lanes: number;
  /** How many of those should lie in one subgroup; the shaders check that they do. 1 without subgroups. */
  readonly cluster: number;
  readonly vectorsPerLane: number;
  /** The non-zeros that a team works on at once. */
  readonly unroll: number;
}

/**
 * Two vec4s a lane keep the sweep near 100 registers, so that enough lanes run at once to hide latency.
 * Up to four are worth it where they bring the team within one subgroup, which needs no barriers, but only GPUs with
 * wide subgroups have the registers for them.
 */
export function chooseTeam(device: GPUDevice, topics: number, tuning: Tuning = {}): Team {
  const subgroup = device.features.has('subgroups') ? (device.adapterInfo?.subgroupMinSize ?? 4) : 1;
  const vectors = vectorsOf(topics);
  const lanesFor = (perLane: number) => 2 ** Math.ceil(Math.log2(Math.ceil(vectors / perLane)));
  const most = tuning.vectorsPerLane ?? (subgroup >= 32 && lanesFor(4) === subgroup ? 4 : 2);
  const lanes = Math.min(lanesFor(most), WORKGROUP);
  const vectorsPerLane = Math.ceil(vectors / lanes);
  const unroll = Math.max(1, Math.floor((tuning.loads ?? 4) / vectorsPerLane));
  return { topics, lanes, cluster: Math.min(lanes, subgroup), vectorsPerLane, unroll };
}

/** Adds shaders/common/team.wgsl and its constants to a kernel. */
export function teamKernel(team: Team, kernel: Kernel): Kernel {
  const subgroups = team.cluster > 1;
  return {
    ...kernel,
    subgroups,
    sources: [subgroups ? subgroupSource : portableSource, teamSource, ...kernel.sources],
    constants: {
      TOPICS: team.topics,
      TEAM: team.lanes,
      CLUSTER: team.cluster,
      CLUSTER_STEPS: Math.log2(team.cluster),
      HELD: team.vectorsPerLane,
      UNROLL: 1,
      TOKENS,
      OTHERS,
      KEPT,
      PRIOR,
      MIN_WEIGHT,
      ...kernel.constants,
    },
  };
}
