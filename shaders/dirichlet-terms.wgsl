// Totals dirichletTerm over a table's entries, less the same over their totals.

// In the collapsed model's terms, each value stands for its own prior.
fn termOf(count: vec4f, prior: vec4f) -> vec4f {
  let collapsed = launch.parameters.setting < 0;
  return dirichletTerm(select(count, vec4f(), collapsed), select(prior, count + prior, collapsed));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, invocation: Invocation) {
  let shuffles = joinTeam(invocation);
  let given = launch.parameters;
  let row = teamNumber(group.x);
  var posterior = posteriorOf(row, shuffles);
  let priorTotal = vec4f(max(given.setting, 0));
  let byTopic = given.hasTopicTotals != 0;

  var sum = vec4f();
  for (var i = 0u; i < HELD; i++) {
    if row < given.rows {
      sum += ofTopics(termOf(posterior.counts[i], posterior.priors[i]), i, 0);
    }
    // Topic totals are counted once, by the table's first team.
    if byTopic && row == 0 && given.isFirstPiece != 0 {
      sum -= ofTopics(termOf(posterior.totals[i] - priorTotal, priorTotal), i, 0);
    }
  }
  workgroupBarrier();
  var ofRow = teamSum(sum4(sum), shuffles);
  if !byTopic && row < given.rows {
    ofRow -= termOf(posterior.totals[0] - priorTotal, priorTotal).x;
  }
  setTotalOfTeams(group.x, ofRow);
}
