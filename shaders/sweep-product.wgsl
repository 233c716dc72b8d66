// The product rule, r_k = own_k other_k / Z. The sum of c r is own_k times the sum of other_k c / Z.

// Z may be as small as MIN_WEIGHT squared, where c / Z would overflow. A power of two lifts it exactly.
const LIFT = 0x1p32f;

var<private> own: Held;

fn begin(row: u32) -> Held {
  for (var i = 0u; i < HELD; i++) {
    own[i] = ofTopics(ownTable[row * VECTORS + loadedAt(i)] * LIFT, i, 0);
  }
  return own;
}

fn visit(given: Entries, shuffles: bool) -> Several {
  var entries = given;
  var others: array<Held, UNROLL>;
  for (var u = 0u; u < UNROLL; u++) {
    others[u] = otherRow(entries[u].row);
  }

  var normalisers: Several;
  for (var u = 0u; u < UNROLL; u++) {
    var products = vec4f();
    for (var i = 0u; i < HELD; i++) {
      products += own[i] * others[u][i];
    }
    normalisers[u] = sum4(products);
  }
  normalisers = teamSums(normalisers, shuffles);

  for (var u = 0u; u < UNROLL; u++) {
    let weight = entries[u].count / max(normalisers[u], TINY);
    for (var i = 0u; i < HELD; i++) {
      gathered[i] += others[u][i] * weight;
    }
    normalisers[u] *= 1 / LIFT;
  }
  return normalisers;
}
