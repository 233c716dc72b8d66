// out = max(((x + prior) / unit)^power scales, MIN_WEIGHT). A lane makes one vec4.

@group(1) @binding(3) var<storage, read> scales: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let given = launch.parameters;
  let at = launch.firstGroup * WORKGROUP + id.x;
  let vectors = (given.columns + 3) / 4;
  if at >= given.rows * vectors {
    return;
  }
  var weights = pow((extrapolate(counts[at], out[at]) + given.prior) / given.unit, vec4f(given.power));
  if given.hasScales != 0 {
    weights *= scales[blockOf(at / vectors) * vectors + at % vectors];
  }
  out[at] = select(vec4f(), max(weights, vec4f(MIN_WEIGHT)), areColumns(at % vectors, given.columns));
}
