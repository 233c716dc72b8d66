// Back along each document: a sentence sends the tables of its counts to its slots.

@group(1) @binding(6) var<storage, read_write> documents: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let lane = launch.firstGroup * WORKGROUP + id.x;
  if lane / rowVectors() >= launch.parameters.chains {
    return;
  }
  let chain = chains[lane / rowVectors()];
  let vector = lane % rowVectors();
  let end = min(chain.end, chain.first + launch.parameters.endPosition);
  var rho = select(documents[chain.document * rowVectors() + vector], vec4f(), end == chain.end);
  for (var after = end; after > chain.first + launch.parameters.firstPosition; after--) {
    let s = after - 1;
    var mixture = mixtureOf(chain, s, vector);
    let tables = tablesPerMean(s * rowVectors() + vector, mixture.mean);
    for (var c = 0u; c < SLOTS; c++) {
      if looksBack(chain, s, c) {
        priors[(s - c - 1) * rowVectors() + vector] += tables * mixture.parts[c];
      } else {
        rho += tables * mixture.parts[c];
      }
    }
  }
  documents[chain.document * rowVectors() + vector] = rho;
}
