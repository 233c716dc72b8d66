// A team for each sentence, whose chain is listed by sentence here: its use of each slot, and its prior without the
// document's shares or its own tables. UNROLL is SLOTS, so that the slots' sums are reduced together.

@group(1) @binding(6) var<storage, read> terms: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, invocation: Invocation) {
  let shuffles = joinTeam(invocation);
  let s = teamNumber(group.x);
  let isSentence = s < launch.parameters.chains;
  var sums: Several;
  for (var i = 0u; i < HELD; i++) {
    if isSentence && holds(i) {
      let at = s * VECTORS + vectorAt(i);
      let chain = chains[s];
      var mixture = mixtureOf(chain, s, vectorAt(i));
      let tables = tablesPerMean(at, mixture.mean);
      for (var c = 0u; c < SLOTS; c++) {
        sums[c] += sum4(tables * mixture.parts[c]);
      }
      let w = documentWeight(chain, s, terms[max(s, 1u) - 1][TOKENS]);
      let ofDocument = w * sharesOf(chain, vectorAt(i));
      let own = tables * min(ofDocument, mixture.mean) * (counts[at] / max(counts[at] + priors[at], vec4f(1e-30)));
      priors[at] += launch.parameters.concentration * (mixture.mean - ofDocument - w / sizeOf(chain) * own);
    }
  }
  // The whole team has read the old use before one lane writes the new.
  storageBarrier();
  sums = teamSums(sums, shuffles);

  if isSentence && lane % TEAM == 0 {
    for (var c = 0u; c < SLOTS; c++) {
      slotUse[s * SLOT_STRIDE + c] = sums[c];
    }
  }
}
