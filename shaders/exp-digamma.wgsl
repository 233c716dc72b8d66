// out = exp(digamma(x) - digamma(t) - top), where top makes the row's largest entry 1: exp(digamma(0.01)) is 0 in f32.

const LOWEST = -1e38;
// Under log(MIN_WEIGHT), and within the range where exp is accurate.
const UNDERFLOW = -50.0;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, invocation: Invocation) {
  let shuffles = joinTeam(invocation);
  let row = teamNumber(group.x);
  var posterior = posteriorOf(row, shuffles);
  var logs: Held;
  var tops = vec4f(LOWEST);
  for (var i = 0u; i < HELD; i++) {
    logs[i] = ofTopics(digamma(posterior.counts[i] + posterior.priors[i]) - digamma(posterior.totals[i]), i, LOWEST);
    tops = max(tops, logs[i]);
  }
  let top = teamMax(max(max(tops.x, tops.y), max(tops.z, tops.w)), shuffles);
  for (var i = 0u; i < HELD; i++) {
    storeWeights(row, i, exp(max(logs[i] - top, vec4f(UNDERFLOW))));
  }
  setTotalOfTeams(group.x, select(0, posterior.tokens * top, row < launch.parameters.rows));
}
