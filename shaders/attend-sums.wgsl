// A team for each sentence, whose chain is listed by sentence here: its use of each slot, its prior g, and the total.
// UNROLL is SLOTS + 1, so that the slots' sums and the sum of g are reduced together.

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
      var mixture = mixtureOf(chains[s], s, vectorAt(i));
      let tables = tablesPerMean(at, mixture.mean);
      for (var c = 0u; c < SLOTS; c++) {
        sums[c] += sum4(tables * mixture.parts[c]);
      }
      let prior = priors[at] + launch.parameters.concentration * mixture.mean;
      priors[at] = prior;
      sums[SLOTS] += sum4(prior);
    }
  }
  // The whole team has read the old use before one lane writes the new.
  storageBarrier();
  sums = teamSums(sums, shuffles);

  var total = 0.0;
  if isSentence && lane % TEAM == 0 {
    for (var c = 0u; c < SLOTS; c++) {
      slotUse[s * SLOT_STRIDE + c] = sums[c];
    }
    total = terms[s][TOKENS] * log(terms[s][OTHERS] + sums[SLOTS]);
  }
  setTotalOfTeams(group.x, total);
}
