// out = max((x / t)^power, MIN_WEIGHT).

// Division and pow are not defined at 0.
const TINY = vec4f(2e-38);

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, invocation: Invocation) {
  let shuffles = joinTeam(invocation);
  let row = teamNumber(group.x);
  var posterior = posteriorOf(row, shuffles);
  let power = launch.parameters.setting;
  for (var i = 0u; i < HELD; i++) {
    let total = posterior.totals[i];
    let x = select(vec4f(), posterior.counts[i] + posterior.priors[i], total > vec4f());
    var weights = x / max(total, TINY);
    if power != 1 {
      weights = select(vec4f(), pow(max(weights, TINY), vec4f(power)), weights > vec4f());
    }
    storeWeights(row, i, weights);
  }
}
