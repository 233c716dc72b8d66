// For each stretch of rows, the sums of x over the rows of each block. A lane makes one vec4 of one block.

@group(1) @binding(3) var<storage, read> previous: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let given = launch.parameters;
  let lane = launch.firstGroup * WORKGROUP + id.x;
  let vectors = (given.columns + 3) / 4;
  let first = lane / (given.blocks * vectors) * given.stretch;
  if first >= given.rows {
    return;
  }
  let block = lane / vectors % given.blocks;
  var sum = vec4f();
  for (var row = first; row < min(first + given.stretch, given.rows); row++) {
    if blockOf(row) == block {
      let at = row * vectors + lane % vectors;
      sum += extrapolate(counts[at], previous[at]);
    }
  }
  out[lane] = sum;
}
