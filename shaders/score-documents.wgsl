// The rule of `DocumentScores` in src/engine/engine.ts, as a gather by document. The own table holds the shares.

@group(1) @binding(5) var<storage, read> documentTerms: array<vec4f>;
@group(1) @binding(6) var<storage, read> wordTerms: array<vec4f>;
@group(1) @binding(7) var<uniform> topicTotals: array<vec4f, VECTORS>;

var<private> shares: Held;
// topicWeight / the topic's total without this document.
var<private> scale: Held;

fn begin(row: u32) -> Held {
  var factors: Held;
  for (var i = 0u; i < HELD; i++) {
    shares[i] = ownTable[row * VECTORS + loadedAt(i)];
    let others = topicTotals[loadedAt(i)] - documentTerms[row][TOKENS] * shares[i];
    scale[i] = launch.parameters.topicWeight / max(others, vec4f(launch.parameters.etaTotal));
    factors[i] = ofTopics(vec4f(1), i, 0);
  }
  return factors;
}

fn visit(given: Entries, shuffles: bool) -> Several {
  var entries = given;
  // This rule has no normalisers.
  var ones: Several;
  for (var u = 0u; u < UNROLL; u++) {
    var counts = otherRow(entries[u].row);
    let terms = wordTerms[entries[u].row];
    let background = launch.parameters.backgroundWeight * (terms[OTHERS] + terms[PRIOR]);
    for (var i = 0u; i < HELD; i++) {
      let others = max(counts[i] - entries[u].count * shares[i], vec4f());
      gathered[i] += entries[u].count * log(max((others + terms[PRIOR]) * scale[i] + background, vec4f(TINY)));
    }
    ones[u] = 1;
  }
  return ones;
}
