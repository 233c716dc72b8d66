import { sum } from '../../core/arrays.ts';
import { digamma, dirichletTerm } from '../../core/special.ts';
import { MIN_WEIGHT, PRIOR, TOKENS, type VariationalKernels, type Weights } from '../engine.ts';
import { entries, row } from './tables.ts';

/** Row r's priors, its counts with those priors added, and the total that each of them is a share of. */
function posterior({ counts, terms, alpha, topicTotals }: Omit<Weights, 'out'>, r: number) {
  const [n, rowPrior, columnPriors] = [row(counts, r), row(terms, r)[PRIOR], alpha && row(alpha)];
  const priors = n.map((_, k) => rowPrior + (columnPriors?.[k] ?? 0));
  const x = n.map((count, k) => count + priors[k]);
  return { priors, x, totals: topicTotals ? row(topicTotals) : x.slice().fill(sum(x)) };
}

export const denseKernels: Omit<VariationalKernels, 'sweep'> = {
  columnSums({ out, table, offset }) {
    const sums = row(out).fill(offset);
    entries(table).forEach((value, i) => (sums[i % sums.length] += value));
  },

  blend({ out, a, x, b, y, floor }) {
    const second = entries(y);
    entries(out).set(entries(x).map((first, i) => Math.max(a * first + b * second[i], floor * first)));
  },

  normalise(task) {
    for (let r = 0; r < task.out.rows; r++) {
      const { x, totals } = posterior(task, r);
      const shares = x.map((value, k) => (totals[k] > 0 ? value / totals[k] : 0));
      row(task.out, r).set(shares.map((share) => Math.max(share ** task.power, MIN_WEIGHT)));
    }
  },

  expDigamma(task) {
    let value = 0;
    for (let r = 0; r < task.out.rows; r++) {
      const { x, totals } = posterior(task, r);
      const expectedLogs = x.map((entry, k) => digamma(entry) - digamma(totals[k]));
      const top = Math.max(...expectedLogs);
      row(task.out, r).set(expectedLogs.map((e) => Math.max(Math.exp(e - top), MIN_WEIGHT)));
      value += row(task.terms, r)[TOKENS] * top;
    }
    return { value };
  },

  dirichletTerms(task) {
    const ofTotal = (total: number) => dirichletTerm(total, task.priorTotal ?? total);
    let value = task.topicTotals ? -sum(row(task.topicTotals).map(ofTotal)) : 0;
    for (let r = 0; r < task.counts.rows; r++) {
      const { priors, x, totals } = posterior(task, r);
      value += sum(
        x.map((entry, k) => dirichletTerm(entry, task.priorTotal === undefined ? entry : priors[k])),
      );
      if (!task.topicTotals) value -= ofTotal(totals[0]);
    }
    return { value };
  },
};
