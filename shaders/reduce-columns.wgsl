// One level of the tree that reduces a table's columns: row j of `results` comes from the j-th FAN_IN rows.

struct Parameters {
  rows: u32,
  results: u32,
  columns: u32,
  accumulate: u32,
  offset: f32,
}

@group(1) @binding(0) var<storage, read_write> results: array<vec4f>;
@group(1) @binding(1) var<storage, read> table: array<vec4f>;

fn valueAt(at: u32) -> vec4f {
  return table[at];
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let given = launch.parameters;
  let lane = launch.firstGroup * WORKGROUP + id.x;
  let vectors = (given.columns + 3) / 4;
  if lane >= given.results * vectors {
    return;
  }
  let first = lane / vectors * FAN_IN;
  let vector = lane % vectors;
  var result = reduceRows(first, min(given.rows - first, FAN_IN), vectors, vector);
  if given.accumulate != 0 {
    result = join(result, results[lane]);
  }
  results[lane] = select(vec4f(), result + given.offset, areColumns(vector, given.columns));
}
