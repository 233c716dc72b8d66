// The sum, or with LARGEST the largest, of one vec4 of `count` consecutive rows: in a fixed order, with four loads
// in flight. The kernel supplies valueAt().

fn join(a: vec4f, b: vec4f) -> vec4f {
  return select(a + b, max(a, b), LARGEST);
}

fn reduceRows(first: u32, count: u32, vectors: u32, vector: u32) -> vec4f {
  var result = vec4f(select(0.0, -1e38, LARGEST));
  var at = first * vectors + vector;
  for (var fours = 0u; fours < count / 4; fours++) {
    let pair = join(valueAt(at), valueAt(at + vectors));
    result = join(result, join(pair, join(valueAt(at + 2 * vectors), valueAt(at + 3 * vectors))));
    at += 4 * vectors;
  }
  for (var rest = 0u; rest < count % 4; rest++) {
    result = join(result, valueAt(at + rest * vectors));
  }
  return result;
}
