// A team for each document: its topic shares v, and then one vec4 with their size.

struct Parameters {
  documents: u32,
}

@group(1) @binding(0) var<storage, read_write> shares: array<vec4f>;
@group(1) @binding(1) var<storage, read> documents: array<vec4f>;
@group(1) @binding(2) var<storage, read> alpha: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, invocation: Invocation) {
  let shuffles = joinTeam(invocation);
  let d = teamNumber(group.x);
  let isDocument = d < launch.parameters.documents;
  var tables: Held;
  var part = 0.0;
  for (var i = 0u; i < HELD; i++) {
    if isDocument && holds(i) {
      tables[i] = documents[d * VECTORS + vectorAt(i)] + alpha[vectorAt(i)];
      part += sum4(tables[i]);
    }
  }
  workgroupBarrier();
  let size = teamSum(part, shuffles);

  for (var i = 0u; i < HELD; i++) {
    if isDocument && holds(i) {
      shares[d * (VECTORS + 1) + vectorAt(i)] = tables[i] / size;
    }
  }
  if isDocument && lane % TEAM == 0 {
    shares[d * (VECTORS + 1) + VECTORS] = vec4f(size);
  }
}
