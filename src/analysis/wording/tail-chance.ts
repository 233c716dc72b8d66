/**
 * The chance that a group's residuals add up to `total` or more, if each unit fell into the group with chance f.
 * `residuals` are those of the units that have the word. The many others are small, and enter by their sum of
 * `squares`. It is a saddlepoint approximation: unlike a normal tail, it knows that m units alone are never much rarer
 * than f^m, however often they repeat the word.
 */
export function tailChance(total: number, f: number, residuals: Float64Array, squares: number): number {
  const variance = f * (1 - f) * squares;
  let low = 0;
  let high = Infinity;
  let best = { exponent: 0, spread: 0 };
  let t = 1 / Math.sqrt(f * (1 - f) * residuals.reduce((all, e) => all + e * e, squares));
  // Newton's steps to the least of K(t) - t total, where K is the sum's cumulant generating function.
  for (let step = 0; step < 16; step++) {
    let exponent = (variance * t * t) / 2 - t * total;
    let slope = variance * t - total;
    let curvature = variance;
    for (const e of residuals) {
      const small = Math.exp(-Math.abs(t * e));
      const odds = e > 0 ? f + (1 - f) * small : f * small + 1 - f;
      const inside = (e > 0 ? f : f * small) / odds;
      exponent += Math.max(t * e, 0) + Math.log(odds) - f * t * e;
      slope += (inside - f) * e;
      curvature += inside * (1 - inside) * e * e;
    }
    if (exponent < best.exponent) best = { exponent, spread: t * Math.sqrt(curvature) };
    if (slope < 0) low = t;
    else high = t;
    const next = t - slope / curvature;
    if (Math.abs(next - t) < 0.01 * t) break;
    t = next > low && next < Math.min(high, 4 * t) ? next : Math.min((low + high) / 2, 4 * t);
  }
  // Chernoff's bound, over Bahadur and Rao's factor.
  return Math.exp(best.exponent) / Math.max(1, Math.sqrt(2 * Math.PI) * best.spread);
}
