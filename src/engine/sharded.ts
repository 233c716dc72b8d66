import { sum } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { documentCount, sliceDocuments } from '../corpus/counts.ts';
import type { Engine, Matrix, Resource, Table, Total } from './engine.ts';

/** A resource's counterpart on each shard. */
interface Parted {
  readonly parts: readonly unknown[];
}

const isParted = (value: unknown): value is Parted =>
  typeof value === 'object' && value !== null && 'parts' in value;

/** A task with each of its resources replaced by shard i's. */
function onShard<T>(value: T, i: number): T {
  if (isParted(value)) return value.parts[i] as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, onShard(field, i)])) as T;
}

function concatenate<T extends Float32Array | Uint16Array>(whole: T, parts: readonly T[]): T {
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

/**
 * One engine over several, for a job larger than any one's memory. Each shard holds an equal range of the documents
 * and a copy of every other table; sums over the documents are added on the host and given back to all.
 */
export function shardEngine(shards: readonly Engine[]): Engine {
  const [{ backend, device, topics }] = shards;
  const cut = (rows: number, i: number) => Math.floor((rows * i) / shards.length);
  let queue = Promise.resolve();
  let pending = 0;
  const pacer = new Pacer();

  /** Runs `step` on every shard: at once, unless it must wait for sums to be shared. */
  function each(step: (shard: Engine, i: number) => void): void {
    if (pending === 0) shards.forEach(step);
    else later(async () => shards.forEach(step));
  }

  function later(step: () => Promise<void>): void {
    pending++;
    queue = queue.then(step).finally(() => pending--);
    // `finish` reports the failure.
    queue.catch(() => {});
  }

  /** A kernel's total: that of all shards for documents, else of one copy. */
  function total<T>(task: T, rows: Table, kernel: (shard: Engine, task: T) => Total): Total {
    const totals: Total[] = [];
    each((shard, i) => totals.push(kernel(shard, onShard(task, i))));
    return {
      get value() {
        return rows.axis === 'documents' ? sum(totals.map(({ value }) => value)) : totals[0].value;
      },
    };
  }

  function shareSums(table: Table): void {
    later(async () => {
      const sums = new Float32Array(table.rows * table.columns);
      for (const [i, shard] of shards.entries()) {
        const part = await shard.read(onShard(table, i));
        await pacer.each(sums.length, 1 << 18, (start, end) => {
          for (let at = start; at < end; at++) sums[at] += part[at];
        });
      }
      shards.forEach((shard, i) => shard.write(onShard(table, i), sums));
    });
  }

  async function inTurn<T>(step: (shard: Engine, i: number) => Promise<T>): Promise<T[]> {
    await queue;
    const results: T[] = [];
    for (const [i, shard] of shards.entries()) results.push(await step(shard, i));
    return results;
  }

  function refuseChains(): never {
    throw new WebtopicsError(
      'too-large',
      'RATM cannot cut its sentences into shards. Use fewer topics or documents.',
    );
  }

  function refuseBlocks(): never {
    throw new WebtopicsError('too-large', 'Blocks of topics cannot be cut into shards.');
  }

  const slice = (counts: Parameters<Engine['matrix']>[0], i: number) =>
    sliceDocuments(counts, cut(documentCount(counts), i), cut(documentCount(counts), i + 1));

  return {
    backend,
    device,
    topics,
    async matrix(counts, words): Promise<Matrix & Parted> {
      const parts = await inTurn((shard, i) => shard.matrix(slice(counts, i), words));
      return { parts, words, documents: documentCount(counts), nonZeros: counts.words.length };
    },
    table(axis, rows, columns = topics): Table & Parted {
      const rowsOf = (i: number) => (axis === 'documents' ? cut(rows, i + 1) - cut(rows, i) : rows);
      return { axis, rows, columns, parts: shards.map((shard, i) => shard.table(axis, rowsOf(i), columns)) };
    },
    write(table, values, firstRow = 0) {
      const [{ rows, columns }, kept] = [table, pending > 0 ? values.slice() : values];
      each((shard, i) => {
        const part = onShard(table, i);
        const base = table.axis === 'documents' ? cut(rows, i) : 0;
        const [start, end] = [
          Math.max(firstRow, base),
          Math.min(firstRow + kept.length / columns, base + part.rows),
        ];
        if (start < end)
          shard.write(
            part,
            kept.subarray((start - firstRow) * columns, (end - firstRow) * columns),
            start - base,
          );
      });
    },
    async read(table) {
      await inTurn((shard) => shard.finish());
      if (table.axis !== 'documents') return shards[0].read(onShard(table, 0));
      const values = new Float32Array(table.rows * table.columns);
      await inTurn(async (shard, i) =>
        values.set(await shard.read(onShard(table, i)), cut(table.rows, i) * table.columns),
      );
      return values;
    },
    release: (resource: Resource) => each((shard, i) => shard.release(onShard(resource, i))),
    async finish() {
      await inTurn((shard) => shard.finish());
    },
    dispose: () => shards.forEach((shard) => shard.dispose()),

    sweep(task) {
      const result = total(task, task.documents, (shard, part) => shard.sweep(part));
      if (task.wordSums) shareSums(task.wordSums);
      return result;
    },
    columnSums(task) {
      const isSplit = task.table.axis === 'documents';
      each((shard, i) =>
        shard.columnSums({ ...onShard(task, i), offset: isSplit && i > 0 ? 0 : task.offset }),
      );
      if (isSplit) shareSums(task.out);
    },
    blend: (task) => each((shard, i) => shard.blend(onShard(task, i))),
    normalise: (task) => each((shard, i) => shard.normalise(onShard(task, i))),
    temper: (task) => each((shard, i) => shard.temper(onShard(task, i))),
    expDigamma: (task) => total(task, task.counts, (shard, part) => shard.expDigamma(part)),
    dirichletTerms: (task) => total(task, task.counts, (shard, part) => shard.dirichletTerms(part)),

    async assignments(matrix, counts) {
      const parts = await inTurn((shard, i) => shard.assignments(onShard(matrix, i), slice(counts, i)));
      return { parts, tokens: sum(parts.map(({ tokens }) => tokens)) };
    },
    readAssignments: async (assignments) =>
      concatenate(
        new Uint16Array(assignments.tokens),
        await inTurn((shard, i) => shard.readAssignments(onShard(assignments, i))),
      ),
    drawTopics: (task) => each((shard, i) => shard.drawTopics(onShard(task, i))),
    sampleTokens(task) {
      each((shard, i) =>
        shard.sampleTokens({ ...onShard(task, i), key: (task.key + i * 0x9e3779b9) % 2 ** 32 }),
      );
      shareSums(task.wordSums);
    },
    scoreDocuments: (task) => each((shard, i) => shard.scoreDocuments(onShard(task, i))),
    softmax: (task) => total(task, task.table, (shard, part) => shard.softmax(part)),
    blockMatrix: async () => refuseBlocks(),
    sweepBlocks: refuseBlocks,
    chains: refuseChains,
    attend: refuseChains,
  };
}
