// Totals dirichletTerm over a table's entries, less the same over their totals.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) localIndex: u32) {
  let given = launch.parameters;
  let row = joinTeam(group.x, localIndex);
  var posterior = posteriorOf(row);
  let priorTotal = vec4f(given.setting);
  let byTopic = given.hasTopicTotals != 0;

  var sum = vec4f();
  for (var i = 0u; i < HELD; i++) {
    if row < given.rows {
      sum += ofTopics(dirichletTerm(posterior.counts[i], posterior.priors[i]), i, 0);
    }
    // Topic totals are counted once, by the table's first team.
    if byTopic && row == 0 && given.isFirstPiece != 0 {
      sum -= ofTopics(dirichletTerm(posterior.totals[i] - priorTotal, priorTotal), i, 0);
    }
  }
  var ofRow = teamSum(sum4(sum));
  if !byTopic && row < given.rows {
    ofRow -= dirichletTerm(posterior.totals[0] - priorTotal, priorTotal).x;
  }
  setTotalOfTeams(group.x, ofRow);
}
