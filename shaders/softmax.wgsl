// `Softmax` in src/engine/engine.ts. A team has one row.

struct Parameters {
  rows: u32,
  prior: f32,
}

const LOWEST = -1e38;
// Within the range where exp is accurate, and under MIN_WEIGHT even for the largest size.
const UNDERFLOW = -70.0;

@group(1) @binding(0) var<storage, read_write> table: array<vec4f>;
@group(1) @binding(1) var<storage, read> shares: array<vec4f>;
@group(1) @binding(2) var<storage, read> sizes: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, invocation: Invocation) {
  let shuffles = joinTeam(invocation);
  let row = teamNumber(group.x);
  let isRow = row < launch.parameters.rows;
  var logs: Held;
  var weights: Held;
  var tops = vec4f(LOWEST);
  for (var i = 0u; i < HELD; i++) {
    var own = vec4f();
    if isRow && holds(i) {
      logs[i] = table[row * VECTORS + vectorAt(i)];
      own = shares[row * VECTORS + vectorAt(i)];
    }
    weights[i] = ofTopics(max(sizes[loadedAt(i)] - own, vec4f()) + launch.parameters.prior, i, 0);
    tops = max(tops, ofTopics(logs[i], i, LOWEST));
  }
  workgroupBarrier();
  let top = teamMax(max(max(tops.x, tops.y), max(tops.z, tops.w)), shuffles);

  var sum = vec4f();
  for (var i = 0u; i < HELD; i++) {
    weights[i] *= exp(clamp(logs[i] - top, vec4f(UNDERFLOW), vec4f()));
    sum += weights[i];
  }
  workgroupBarrier();
  let normaliser = teamSum(sum4(sum), shuffles);
  for (var i = 0u; i < HELD; i++) {
    if isRow && holds(i) {
      table[row * VECTORS + vectorAt(i)] = ofTopics(max(weights[i] / normaliser, vec4f(MIN_WEIGHT)), i, 0);
    }
  }
  setTotalOfTeams(group.x, select(0, top + log(normaliser), isRow));
}
