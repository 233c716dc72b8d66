import { sum } from '../../core/arrays.ts';
import { KEPT, type LeaveOneOut, OTHERS, PRIOR, type Sweep, type Total } from '../engine.ts';
import { countsOf, entries, row } from './tables.ts';

/** Fills r with the unnormalised responsibilities of word w in document d, given its count c. */
type Rule = (r: Float64Array, d: number, w: number, c: number) => void;

function productRule({ documents, words }: Sweep): Rule {
  return (r, d, w) => {
    const [a, b] = [row(documents, d), row(words, w)];
    for (let k = 0; k < r.length; k++) r[k] = a[k] * b[k];
  };
}

const clamp = (x: number, high: number) => Math.min(Math.max(x, 0), high);

function leaveOneOutRule({ documents, words, wordSums }: Sweep, terms: LeaveOneOut): Rule {
  const totals = row(terms.topicTotals);
  const q = new Float64Array(totals.length);
  return (r, d, w, c) => {
    const [nd, document] = [row(documents, d), row(terms.documentTerms, d)];
    const [nw, word] = [row(words, w), row(terms.wordTerms, w)];
    const [alpha, eta] = [row(terms.alpha, terms.alpha.axis === 'documents' ? d : 0), word[PRIOR]];

    // A first guess at the token's own share, from counts shrunk by one token in proportion.
    const wordKept = wordSums ? word[KEPT] : 1;
    for (let k = 0; k < q.length; k++) {
      q[k] = ((nd[k] * document[KEPT] + alpha[k]) * (nw[k] * wordKept + eta)) / totals[k];
    }

    // CVB0's update, with that share taken out of both counts.
    const toShare = Math.min(c, 1) / sum(q);
    for (let k = 0; k < r.length; k++) {
      const own = q[k] * toShare;
      const inDocument = clamp(nd[k] - own, document[OTHERS]);
      const ofWord = wordSums ? clamp(nw[k] - own, word[OTHERS]) : nw[k];
      r[k] = ((inDocument + alpha[k]) * (ofWord + eta)) / totals[k];
    }
  };
}

export function sweep(task: Sweep): Total {
  const { matrix, documentSums, wordSums, leaveOneOut } = task;
  const { offsets, words, counts } = countsOf(matrix);
  const rule = leaveOneOut ? leaveOneOutRule(task, leaveOneOut) : productRule(task);
  const r = new Float64Array(documentSums.columns);
  entries(documentSums).fill(0);
  if (wordSums) entries(wordSums).fill(0);

  let value = 0;
  for (let d = 0; d < matrix.documents; d++) {
    const byDocument = row(documentSums, d);
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      rule(r, d, words[i], counts[i]);
      const normaliser = sum(r);
      const byWord = wordSums && row(wordSums, words[i]);
      for (let k = 0; k < r.length; k++) {
        const expected = (counts[i] * r[k]) / normaliser;
        byDocument[k] += expected;
        if (byWord) byWord[k] += expected;
      }
      value += counts[i] * Math.log(normaliser);
    }
  }
  return { value };
}
