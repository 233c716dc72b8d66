import type { Table } from '../../engine/engine.ts';
import type { Workspace } from '../../engine/workspace.ts';

/** Nesterov's momentum on one of a workspace's tables: the counts of the last pass, and room for the next. */
export class Trajectory {
  readonly #space: Workspace;
  readonly #axis: 'documents' | 'words';
  #previous: Table;
  /** Where the sweep puts its sums. */
  next: Table;

  constructor(space: Workspace, axis: 'documents' | 'words') {
    this.#space = space;
    this.#axis = axis;
    this.#previous = space.like(space[axis]);
    this.next = space.like(space[axis]);
  }

  /**
   * The point to sweep from, which the caller may overwrite. No count shrinks below `floor` times itself, so a
   * topic can always come back.
   */
  extrapolate(momentum: number, floor: number): Table {
    const [x, y] = [this.#space[this.#axis], this.#previous];
    this.#space.engine.blend({ out: y, a: 1 + momentum, x, b: -momentum, y, floor });
    return y;
  }

  /** Makes `next` the workspace's counts. */
  advance(): void {
    [this.#previous, this.#space[this.#axis], this.next] = [
      this.#space[this.#axis],
      this.next,
      this.#previous,
    ];
  }

  release(): void {
    this.#space.engine.release(this.#previous);
    this.#space.engine.release(this.next);
  }
}
