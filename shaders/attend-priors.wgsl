// A team for each sentence, whose chain is listed by sentence here: puts the document's new tables into its prior g,
// and finds the total.

@group(1) @binding(3) var<storage, read> documents: array<vec4f>;
@group(1) @binding(4) var<storage, read> alpha: array<vec4f>;
@group(1) @binding(5) var<storage, read> terms: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, invocation: Invocation) {
  let shuffles = joinTeam(invocation);
  let s = teamNumber(group.x);
  let isSentence = s < launch.parameters.chains;
  var part = 0.0;
  if isSentence {
    let chain = chains[s];
    let kappa = launch.parameters.concentration;
    let w = documentWeight(chain, s, terms[max(s, 1u) - 1][TOKENS]);
    let perTable = kappa * w / sizeOf(chain);
    let scale = 1 / (1 + perTable * w);
    for (var i = 0u; i < HELD; i++) {
      if holds(i) {
        let at = s * VECTORS + vectorAt(i);
        let others = max(priors[at] + perTable * documents[chain.document * VECTORS + vectorAt(i)], vec4f());
        priors[at] = scale * (others + perTable * alpha[vectorAt(i)]);
        part += sum4(priors[at]);
      }
    }
  }
  workgroupBarrier();
  let priorTotal = teamSum(part, shuffles);

  var total = 0.0;
  if isSentence && lane % TEAM == 0 {
    total = terms[s][TOKENS] * log(terms[s][OTHERS] + priorTotal);
  }
  setTotalOfTeams(group.x, total);
}
