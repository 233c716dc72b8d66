// Gives a team one row of counts, with the priors and totals that `Weights` in src/engine/engine.ts defines.

struct Parameters {
  rows: u32,
  // A buffer cannot be bound as both input and output. When this is set, the counts are in `out`.
  inPlace: u32,
  hasTopicTotals: u32,
  isFirstPiece: u32,
  // The kernel's own: a power, or the sum of the priors, which is negative where there is none.
  setting: f32,
}

struct Posterior {
  counts: Held,
  priors: Held,
  totals: Held,
  tokens: f32,
}

@group(1) @binding(0) var<storage, read_write> out: array<vec4f>;
@group(1) @binding(1) var<storage, read> countTable: array<vec4f>;
@group(1) @binding(2) var<storage, read> termsTable: array<vec4f>;
@group(1) @binding(3) var<storage, read> alphaRow: array<vec4f>;
@group(1) @binding(4) var<storage, read> topicTotals: array<vec4f>;

fn isEntry(row: u32, i: u32) -> bool {
  return row < launch.parameters.rows && holds(i);
}

// Outside the table, counts are 0 and priors 1, on which every function is finite.
fn posteriorOf(row: u32, shuffles: bool) -> Posterior {
  var posterior: Posterior;
  var terms = vec4f();
  terms[PRIOR] = 1;
  if row < launch.parameters.rows {
    terms = termsTable[row];
  }
  posterior.tokens = terms[TOKENS];

  var sum = vec4f();
  for (var i = 0u; i < HELD; i++) {
    if isEntry(row, i) {
      let at = row * VECTORS + vectorAt(i);
      if launch.parameters.inPlace != 0 {
        posterior.counts[i] = out[at];
      } else {
        posterior.counts[i] = countTable[at];
      }
    }
    posterior.priors[i] = ofTopics(terms[PRIOR] + alphaRow[loadedAt(i)], i, 1);
    sum += ofTopics(posterior.counts[i] + posterior.priors[i], i, 0);
  }

  workgroupBarrier();
  let rowTotal = teamSum(sum4(sum), shuffles);
  for (var i = 0u; i < HELD; i++) {
    let topicTotal = ofTopics(topicTotals[loadedAt(i)], i, 1);
    posterior.totals[i] = select(vec4f(rowTotal), topicTotal, launch.parameters.hasTopicTotals != 0);
  }
  return posterior;
}

fn storeWeights(row: u32, i: u32, weights: vec4f) {
  if isEntry(row, i) {
    out[row * VECTORS + vectorAt(i)] = ofTopics(max(weights, vec4f(MIN_WEIGHT)), i, 0);
  }
}
