import type { Table } from '../../engine/engine.ts';
import type { Workspace } from '../../engine/workspace.ts';

type Tables = Pick<Workspace, 'engine' | 'documents' | 'words'>;

/** Nesterov's momentum on one of a workspace's tables: the counts of the last pass, and room for the next. */
export class Trajectory {
  readonly #space: Tables;
  readonly #axis: 'documents' | 'words';
  /** The counts of the pass before, which the caller may overwrite. */
  previous: Table;
  /** Where the sweep puts its sums. */
  next: Table;

  constructor(space: Tables, axis: 'documents' | 'words') {
    this.#space = space;
    this.#axis = axis;
    this.previous = space.engine.table(axis, space[axis].rows);
    this.next = space.engine.table(axis, space[axis].rows);
  }

  /**
   * The point to sweep from. No count shrinks below `floor` times itself, so a
   * topic can always come back.
   */
  extrapolate(momentum: number, floor: number): Table {
    const [x, y] = [this.#space[this.#axis], this.previous];
    if (momentum === 0) return x;
    this.#space.engine.blend({ out: y, a: 1 + momentum, x, b: -momentum, y, floor });
    return y;
  }

  /** Makes `next` the workspace's counts. */
  advance(): void {
    [this.previous, this.#space[this.#axis], this.next] = [this.#space[this.#axis], this.next, this.previous];
  }

  release(): void {
    this.#space.engine.release(this.previous);
    this.#space.engine.release(this.next);
  }
}
