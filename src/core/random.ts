import alea from 'seedrandom/lib/alea.js';
import { sum } from './arrays.ts';

/** Uniform draws from [0, 1). */
export type Random = () => number;

/** A generator for one purpose under one seed; different purposes are independent. */
export function createRandom(seed: number, purpose: string): Random {
  return alea(`${purpose}:${seed}`);
}

export function drawNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** The log of a Gamma(shape, 1) draw (Marsaglia and Tsang 2000). Small shapes underflow outside log space. */
export function drawLogGamma(random: Random, shape: number): number {
  if (shape < 1) return drawSmallLogGamma(random, shape);
  const d = shape - 1 / 3;
  for (;;) {
    const x = drawNormal(random);
    const v = (1 + x / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(1 - random()) < (x * x) / 2 + d - d * v + d * Math.log(v)) return Math.log(d * v);
  }
}

/** The same for a shape under 1, by Ahrens and Dieter's (1974) rejection from a power law with an exponential tail. */
function drawSmallLogGamma(random: Random, shape: number): number {
  const area = 1 + shape / Math.E;
  for (;;) {
    const p = area * (1 - random());
    const u = random();
    if (p <= 1) {
      const logX = Math.log(p) / shape;
      // Under e^-23, exp(-x) is above every uniform draw.
      if (logX < -23 || u < Math.exp(-Math.exp(logX))) return logX;
    } else {
      const x = -Math.log((area - p) / shape);
      if (u < x ** (shape - 1)) return Math.log(x);
    }
  }
}

export function drawDirichlet(random: Random, shapes: ArrayLike<number>): Float64Array {
  const weights = new Float64Array(shapes.length);
  let [top, total] = [-Infinity, 0];
  for (let i = 0; i < weights.length; i++)
    top = Math.max(top, (weights[i] = drawLogGamma(random, shapes[i])));
  for (let i = 0; i < weights.length; i++) total += weights[i] = Math.exp(weights[i] - top);
  for (let i = 0; i < weights.length; i++) weights[i] /= total;
  return weights;
}

/** Shuffles in place (Fisher and Yates). */
export function shuffle<T extends { length: number; [index: number]: unknown }>(random: Random, items: T): T {
  for (let i = items.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}

/** An index drawn with chances in proportion to `weights`. */
export function drawIndex(random: Random, weights: Float64Array): number {
  let left = random() * sum(weights);
  let index = 0;
  while (index < weights.length - 1 && (left -= weights[index]) >= 0) index++;
  return index;
}
