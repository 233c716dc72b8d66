// One level of the tree that adds a table's rows: row j of `sums` is the sum of the j-th FAN_IN rows.

struct Parameters {
  rows: u32,
  sums: u32,
  columns: u32,
  accumulate: u32,
  offset: f32,
}

@group(1) @binding(0) var<storage, read_write> sums: array<vec4f>;
@group(1) @binding(1) var<storage, read> table: array<vec4f>;

fn addend(at: u32) -> vec4f {
  return table[at];
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let given = launch.parameters;
  let lane = launch.firstGroup * WORKGROUP + id.x;
  let vectors = (given.columns + 3) / 4;
  if lane >= given.sums * vectors {
    return;
  }
  let first = lane / vectors * FAN_IN;
  let vector = lane % vectors;
  var sum = addRows(first, min(given.rows - first, FAN_IN), vectors, vector);
  if given.accumulate != 0 {
    sum += sums[lane];
  }
  sums[lane] = select(vec4f(), sum + given.offset, areColumns(vector, given.columns));
}
