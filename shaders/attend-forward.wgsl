// Along each document: what a sentence shows to later ones, from its prior mean and its own words.

@group(1) @binding(6) var<storage, read> terms: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let lane = launch.firstGroup * WORKGROUP + id.x;
  if lane / rowVectors() >= launch.parameters.chains {
    return;
  }
  let chain = chains[lane / rowVectors()];
  let vector = lane % rowVectors();
  let kappa = launch.parameters.concentration;
  let end = min(chain.end, chain.first + launch.parameters.endPosition);
  for (var s = chain.first + launch.parameters.firstPosition; s < end; s++) {
    let at = s * rowVectors() + vector;
    means[at] = (kappa * mixtureOf(chain, s, vector).mean + counts[at]) / (kappa + terms[s][TOKENS]);
    priors[at] = vec4f();
  }
}
