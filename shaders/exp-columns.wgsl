// table = max(exp(table - the top of its column), MIN_WEIGHT).

struct Parameters {
  rows: u32,
  columns: u32,
}

@group(1) @binding(0) var<storage, read_write> table: array<vec4f>;
@group(1) @binding(1) var<storage, read> tops: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = launch.firstGroup * WORKGROUP + id.x;
  let vectors = (launch.parameters.columns + 3) / 4;
  if at < launch.parameters.rows * vectors {
    let weights = exp(max(table[at] - tops[at % vectors], vec4f(log(MIN_WEIGHT))));
    table[at] = select(vec4f(), weights, areColumns(at % vectors, launch.parameters.columns));
  }
}
