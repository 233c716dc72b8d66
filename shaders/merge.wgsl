// One level of the tree that adds a long row's partial sums. A lane makes one vec4 of one job.

fn valueAt(at: u32) -> vec4f {
  return partials[at];
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let lane = launch.firstGroup * WORKGROUP + id.x;
  let vectors = launch.parameters.vectors;
  if lane / vectors < launch.parameters.jobs {
    let job = jobAt(lane / vectors);
    storeSum(job, lane % vectors, reduceRows(job.start, job.count, vectors, lane % vectors));
  }
}
