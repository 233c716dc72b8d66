import { sum } from '../../core/arrays.ts';
import { OTHERS, type Table, TERMS, TOKENS } from '../../engine/engine.ts';
import type { Workspace } from '../workspace.ts';
import type { Rule, RuleOptions } from './rule.ts';

const MOMENTUM = 0.8;
/** Extrapolation shrinks no count below this share of itself, so a topic can always come back. */
const FLOOR = 0.25;

/** The three tables of one axis: the counts of this pass and the last, and room for the next. */
class Trajectory {
  readonly #space: Workspace;
  readonly #axis: 'documents' | 'words';
  #previous: Table;
  next: Table;

  constructor(space: Workspace, axis: 'documents' | 'words') {
    this.#space = space;
    this.#axis = axis;
    this.#previous = space.like(space[axis]);
    this.next = space.like(space[axis]);
  }

  /** The point to sweep from. It takes the place of the last pass's counts. */
  extrapolate(momentum: number): Table {
    const [x, y] = [this.#space[this.#axis], this.#previous];
    this.#space.engine.blend({ out: y, a: 1 + momentum, x, b: -momentum, y, floor: FLOOR });
    return y;
  }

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

/** The sweep's normalisers lack the document's denominator; this is the sum of its log over the tokens. */
function logDenominators({ data: { documentTerms: terms }, priors }: Workspace): number {
  const alphaTotal = sum(priors.alpha);
  let total = 0;
  for (let at = 0; at < terms.length; at += TERMS) {
    total += terms[at + TOKENS] * Math.log(terms[at + OTHERS] + alphaTotal);
  }
  return total;
}

/** Collapsed variational Bayes (CVB0) with momentum. Its objective is the leave-one-out log-likelihood. */
export function leaveOneOutRule(space: Workspace, { fixedTopics }: RuleOptions = {}): Rule {
  const documents = new Trajectory(space, 'documents');
  const words = fixedTopics ? undefined : new Trajectory(space, 'words');
  let known = { priors: space.priors, denominators: logDenominators(space) };
  let passes = 0;
  return {
    pass() {
      // The first step is from the start, whose direction says nothing.
      const momentum = ++passes > 2 ? MOMENTUM : 0;
      const wordTable = words?.extrapolate(momentum) ?? space.words;
      if (words) space.sumTopics(wordTable);
      const total = space.engine.sweep({
        matrix: space.matrix,
        documents: documents.extrapolate(momentum),
        words: wordTable,
        documentSums: documents.next,
        wordSums: words?.next,
        leaveOneOut: space,
      });
      documents.advance();
      words?.advance();
      if (known.priors !== space.priors)
        known = { priors: space.priors, denominators: logDenominators(space) };
      const { denominators } = known;
      return () => (total.value - denominators) / space.data.tokens;
    },
    release() {
      documents.release();
      words?.release();
    },
  };
}
