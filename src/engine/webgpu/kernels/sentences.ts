import backwardSource from '../../../../shaders/attend-backward.wgsl?raw';
import forwardSource from '../../../../shaders/attend-forward.wgsl?raw';
import priorsSource from '../../../../shaders/attend-priors.wgsl?raw';
import sharesSource from '../../../../shaders/attend-shares.wgsl?raw';
import sumsSource from '../../../../shaders/attend-sums.wgsl?raw';
import attentionSource from '../../../../shaders/common/attention.wgsl?raw';
import chainsSource from '../../../../shaders/common/chains.wgsl?raw';
import log1pSource from '../../../../shaders/common/log1p.wgsl?raw';
import type { Pacer } from '../../../core/pacer.ts';
import { type Attend, type Chains, type Table, TOKENS, type Total } from '../../engine.ts';
import { checkChainLength } from '../capacity.ts';
import { type Kernel, WORKGROUP } from '../pipelines.ts';
import type { Queue } from '../queue.ts';
import { type Allocated, bufferOf, createTable, vectorsOf } from '../tables.ts';
import { type Team, teamKernel } from '../team.ts';

/** The most sentences of a document that one dispatch follows. */
const ROUND = 512;
/** The floats that the shader has room for. */
const SLOT_PRIORS = 12;
const READ = 'read-only-storage';
const CHAIN_BINDINGS = [READ, READ, 'storage'] as const;

interface GpuChains extends Chains, Allocated {
  /** The shader's `Chain` of each document, longest first, and of each sentence. */
  readonly byDocument: GPUBuffer;
  readonly bySentence: GPUBuffer;
  /** For each ROUND positions, the documents that reach them, and the most sentences that one has there. */
  readonly rounds: readonly { documents: number; longest: number }[];
  /** D x (K + 4), for v and its size. */
  readonly shares: Table;
}

export async function createChains(
  queue: Queue,
  topics: number,
  offsets: Uint32Array,
  pacer: Pacer,
): Promise<GpuChains> {
  const [chains, sentences] = [offsets.length - 1, offsets[offsets.length - 1]];
  checkChainLength(queue.owner.device, topics, Math.max(chains, sentences));
  const lengthOf = (d: number) => offsets[d + 1] - offsets[d];
  // Lengths in the high bits and documents in the low, since a sort without a comparator is many times faster.
  const order = Float64Array.from({ length: chains }, (_, d) => lengthOf(d) * 2 ** 26 + d)
    .sort()
    .reverse();
  const lists = [new Uint32Array(3 * chains), new Uint32Array(3 * sentences)];
  const rounds: { documents: number; longest: number }[] = [];
  await pacer.each(chains, 256, (start, end) => {
    for (let i = start; i < end; i++) {
      const d = order[i] % 2 ** 26;
      const chain = [offsets[d], offsets[d + 1], d];
      lists[0].set(chain, 3 * i);
      for (let s = offsets[d]; s < offsets[d + 1]; s++) lists[1].set(chain, 3 * s);
      for (let round = 0; round * ROUND < Math.max(lengthOf(d), 1); round++) {
        (rounds[round] ??= { documents: 0, longest: Math.min(lengthOf(d) - round * ROUND, ROUND) })
          .documents++;
      }
    }
  });
  const [byDocument, bySentence] = lists.map((list) => queue.store('chains', list));
  const shares = createTable(queue, topics, 'documents', chains, topics + 4);
  const buffers = [byDocument, bySentence, bufferOf(shares)];
  return { chains, byDocument, bySentence, rounds, shares, buffers };
}

export function attend(queue: Queue, team: Team, task: Attend): Total {
  const { counts, terms, alpha, slotPriors, concentration, slotUse, documents, means, priors } = task;
  const { byDocument, bySentence, rounds, shares } = task.chains as GpuChains;
  const [SLOTS, total] = [slotPriors.length, { value: 0 }];
  const tables = [shares, priors, counts, slotUse, means].map((table) => bufferOf(table));
  const floats = [...Array.from({ length: SLOT_PRIORS }, (_, c) => slotPriors[c] ?? 0), concentration];
  const sentenceWork = 16 * (3 * SLOTS + 4) * WORKGROUP;
  const kernelOf = (name: string, source: string, last: GPUBufferBindingType): Kernel => ({
    name,
    sources: [log1pSource, chainsSource, attentionSource, source],
    constants: { SLOTS, TOKENS, UNROLL: SLOTS },
    bindings: [...CHAIN_BINDINGS, READ, 'storage', 'storage', last],
  });

  function follow(kernel: Kernel, last: Table, round: number): void {
    const { documents: count, longest } = rounds[round];
    queue.launch({
      kernel,
      buffers: [byDocument, ...tables, bufferOf(last)],
      groups: Math.ceil((count * vectorsOf(team.topics)) / WORKGROUP),
      work: longest * sentenceWork,
      turns: longest * SLOTS,
      integers: [count, team.topics, round * ROUND, (round + 1) * ROUND],
      floats,
    });
  }

  /** A team for each of so many rows. */
  const teams = (kernel: Kernel, rows: number) => ({
    kernel: teamKernel(team, kernel),
    groups: Math.ceil((rows * team.lanes) / WORKGROUP),
    work: team.vectorsPerLane * sentenceWork,
    integers: [rows, team.topics, 0, 0],
    floats,
  });

  queue.launch({
    ...teams(
      { name: 'attend-shares', sources: [sharesSource], bindings: ['storage', READ, READ] },
      documents.rows,
    ),
    buffers: [shares, documents, alpha].map((table) => bufferOf(table)),
  });
  const forward = kernelOf('attend-forward', forwardSource, READ);
  const backward = kernelOf('attend-backward', backwardSource, 'storage');
  for (let round = 0; round < rounds.length; round++) follow(forward, terms, round);
  for (let round = rounds.length - 1; round >= 0; round--) follow(backward, documents, round);
  queue.launch({
    ...teams(kernelOf('attend-sums', sumsSource, READ), counts.rows),
    buffers: [bySentence, ...tables, bufferOf(terms)],
  });
  const finish: Kernel = {
    name: 'attend-priors',
    sources: [chainsSource, priorsSource],
    constants: { SLOTS },
    bindings: [...CHAIN_BINDINGS, READ, READ, READ],
  };
  queue.launch({
    ...teams(finish, counts.rows),
    buffers: [bySentence, ...[shares, priors, documents, alpha, terms].map((table) => bufferOf(table))],
    total,
  });
  return total;
}
