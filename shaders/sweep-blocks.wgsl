// The sums of a sweep of blocks: own_k times the sum of other_k c / Z. In place of a count, an entry has the place of its
// non-zero's c / Z, which weigh-blocks.wgsl has found.

@group(1) @binding(5) var<storage, read> weights: array<f32>;

fn begin(row: u32) -> Held {
  var own: Held;
  for (var i = 0u; i < HELD; i++) {
    own[i] = ownTable[row * VECTORS + loadedAt(i)];
  }
  return own;
}

fn visit(given: Entries, shuffles: bool) -> Several {
  var entries = given;
  for (var u = 0u; u < UNROLL; u++) {
    var other = otherRow(entries[u].row);
    let weight = weights[u32(entries[u].count)];
    for (var i = 0u; i < HELD; i++) {
      gathered[i] += other[i] * weight;
    }
  }
  return Several();
}
