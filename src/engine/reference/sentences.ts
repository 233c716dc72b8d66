import { sum } from '../../core/arrays.ts';
import { documentWeight, expectedTables } from '../attention.ts';
import { type Attend, type Chains, OTHERS, type SentenceKernels, TOKENS } from '../engine.ts';
import { row } from './tables.ts';

interface ReferenceChains extends Chains {
  readonly offsets: Uint32Array;
}

function normalised(values: Float64Array): Float64Array {
  const total = sum(values);
  return values.map((value) => value / total);
}

/** Sentences first..end, which are document d. Returns their part of the total. */
function attendDocument(task: Attend, d: number, first: number, end: number): number {
  const { counts, terms, slotPriors, concentration: kappa, slotUse, means, priors } = task;
  const [rho, alpha, window] = [row(task.documents, d), row(task.alpha), slotPriors.length - 1];
  const size = sum(rho) + sum(alpha);
  const v = rho.map((tables, k) => (tables + alpha[k]) / size);
  const weightOf = (s: number) =>
    documentWeight(slotPriors, kappa, s - first, row(terms, Math.max(s - 1, first))[TOKENS]);

  /** The sentence that slot c of sentence s looks at, or -1 where it looks at the document. */
  const sourceOf = (s: number, c: number) => (c < window && s - c > first ? s - c - 1 : -1);
  /** Each slot's part e_sc P_ck of the sentence's prior mean m_s, and that mean. */
  function mix(s: number) {
    const attention = normalised(row(slotUse, s).map((use, c) => use + slotPriors[c]));
    const parts = slotPriors.map((_, c) => {
      const source = sourceOf(s, c);
      return (source < 0 ? v : row(means, source)).map((p) => attention[c] * p);
    });
    return { parts, m: v.map((_, k) => sum(parts.map((part) => part[k]))) };
  }

  // Forward: what each sentence shows to later ones, from its prior mean and its own words.
  for (let s = first; s < end; s++) {
    const [{ m }, n] = [mix(s), row(counts, s)];
    row(means, s).set(m.map((mean, k) => (kappa * mean + n[k]) / (kappa + row(terms, s)[TOKENS])));
    row(priors, s).fill(0);
  }

  // Backward: each sentence sends the tables of its counts to its slots. Until its turn, `priors` holds b_s.
  rho.fill(0);
  for (let s = end - 1; s >= first; s--) {
    const [{ parts, m }, n, g] = [mix(s), row(counts, s), row(priors, s)];
    const tables = m.map((mean, k) => expectedTables(n[k] + g[k], kappa * mean));
    parts.forEach((part, c) => {
      const shares = part.map((p, k) => (tables[k] * p) / m[k]);
      const target = sourceOf(s, c) < 0 ? rho : row(priors, sourceOf(s, c));
      shares.forEach((share, k) => (target[k] += share));
      row(slotUse, s)[c] = sum(shares);
    });

    // The prior b + kappa m holds the document's shares, and so these very tokens, which would then predict
    // themselves. Take out those shares, and the sentence's own tables that will be in the new ones.
    const w = weightOf(s);
    m.forEach((mean, k) => {
      const own = n[k] && ((tables[k] * n[k]) / (n[k] + g[k])) * Math.min((w * v[k]) / mean, 1);
      g[k] += kappa * (mean - w * (v[k] + own / size));
    });
  }

  // Put the new shares in. They rest on `size` tables, and a prior can be no surer than they are: as kappa grows,
  // g_s tends to alpha plus the counts of the other sentences, which is LDA.
  let total = 0;
  for (let s = first; s < end; s++) {
    const [w, g] = [weightOf(s), row(priors, s)];
    const [perTable, scale] = [(kappa * w) / size, size / (size + kappa * w * w)];
    g.set(g.map((rest, k) => scale * (Math.max(rest + perTable * rho[k], 0) + perTable * alpha[k])));
    total += row(terms, s)[TOKENS] * Math.log(row(terms, s)[OTHERS] + sum(g));
  }
  return total;
}

export const sentenceKernels: SentenceKernels = {
  chains: async (offsets): Promise<ReferenceChains> => ({ chains: offsets.length - 1, offsets }),
  attend(task) {
    const { chains, offsets } = task.chains as ReferenceChains;
    let value = 0;
    for (let d = 0; d < chains; d++) value += attendDocument(task, d, offsets[d], offsets[d + 1]);
    return { value };
  },
};
