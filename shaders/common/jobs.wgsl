// The sums that make a table's rows, as src/engine/webgpu/segments.ts plans them.

struct Parameters {
  jobsAt: u32,
  jobs: u32,
  vectors: u32,
  // Whether earlier pieces of the other table have already written these rows.
  accumulate: u32,
  // For the gathers: whether to total the objective, the rows of the other table's piece, and how entries are stored.
  totalled: u32,
  otherRows: u32,
  rowBits: u32,
  weightsAt: u32,
  // For score-documents.wgsl.
  etaTotal: f32,
  topicWeight: f32,
  backgroundWeight: f32,
}

struct Job {
  start: u32,
  count: u32,
  row: u32,
  slot: u32,
}

// Entries and perhaps weights, as src/engine/webgpu/stripes.ts makes them; then jobs.
@group(1) @binding(0) var<storage, read> index: array<u32>;
@group(1) @binding(1) var<storage, read_write> sums: array<vec4f>;
@group(1) @binding(2) var<storage, read_write> partials: array<vec4f>;

// Past the last job, one with nothing to add.
fn jobAt(number: u32) -> Job {
  let at = launch.parameters.jobsAt + 4 * min(number, launch.parameters.jobs - 1);
  return Job(index[at], select(0, index[at + 1], number < launch.parameters.jobs), index[at + 2], index[at + 3]);
}

fn storeSum(job: Job, vector: u32, sum: vec4f) {
  let at = job.row * launch.parameters.vectors + vector;
  if job.slot != FINAL {
    partials[job.slot * launch.parameters.vectors + vector] = sum;
  } else if launch.parameters.accumulate != 0 {
    sums[at] += sum;
  } else {
    sums[at] = sum;
  }
}
