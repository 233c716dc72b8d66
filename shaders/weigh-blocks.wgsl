// The first step of a sweep of blocks: c / Z for each non-zero, which a lane finds from the rows of all its choices.

struct Parameters {
  nonZeros: u32,
  vectors: u32,
}

// weights[0] stays 0, for the padding of sweep-blocks.wgsl.
@group(1) @binding(0) var<storage, read_write> weights: array<f32>;
// For each non-zero: the first rows of its document and of its word, and then its places among the rows of each.
@group(1) @binding(1) var<storage, read> nonZeros: array<vec4u>;
@group(1) @binding(2) var<storage, read> counts: array<f32>;
@group(1) @binding(3) var<storage, read> documents: array<vec4f>;
@group(1) @binding(4) var<storage, read> words: array<vec4f>;

var<workgroup> objectives: array<f32, WORKGROUP>;

fn normaliserOf(nonZero: vec4u) -> f32 {
  let vectors = launch.parameters.vectors;
  var products = vec4f();
  for (var choice = 0u; choice < CHOICES; choice++) {
    let firsts = (nonZero.xy + ((nonZero.zw >> vec2u(8 * choice)) & vec2u(255))) * vectors;
    for (var vector = 0u; vector < vectors; vector++) {
      products += documents[firsts.x + vector] * words[firsts.y + vector];
    }
  }
  return (products.x + products.y) + (products.z + products.w);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let i = (launch.firstGroup + group.x) * WORKGROUP + lane;
  var objective = 0.0;
  if i < launch.parameters.nonZeros {
    let normaliser = normaliserOf(nonZeros[i]);
    weights[i + 1] = counts[i] / normaliser;
    objective = counts[i] * log(normaliser);
  }
  objectives[lane] = objective;
  workgroupBarrier();
  if lane == 0 {
    var total = 0.0;
    for (var other = 0u; other < WORKGROUP; other += 1) {
      total += objectives[other];
    }
    setTotal(group.x, total);
  }
}
