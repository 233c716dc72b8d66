// Adds one vec4 of `count` consecutive rows, in a fixed order, with four loads in flight. The kernel supplies addend().
fn addRows(first: u32, count: u32, vectors: u32, vector: u32) -> vec4f {
  var sum = vec4f();
  var at = first * vectors + vector;
  for (var fours = 0u; fours < count / 4; fours++) {
    sum += (addend(at) + addend(at + vectors)) + (addend(at + 2 * vectors) + addend(at + 3 * vectors));
    at += 4 * vectors;
  }
  for (var rest = 0u; rest < count % 4; rest++) {
    sum += addend(at + rest * vectors);
  }
  return sum;
}
