// out = the log of a draw from Gamma(count + the row's prior), by Marsaglia and Tsang (2000). A lane makes one vec4.

struct Parameters {
  rows: u32,
  columns: u32,
  firstRow: u32,
  key: u32,
  inPlace: u32,
}

// Each attempt succeeds at least 95 times in 100.
const ATTEMPTS = 32u;
const PI = 3.141592653589793;

@group(1) @binding(0) var<storage, read_write> out: array<vec4f>;
@group(1) @binding(1) var<storage, read> counts: array<vec4f>;
@group(1) @binding(2) var<storage, read> terms: array<vec4f>;

fn drawLogGamma(shape: f32, row: u32, column: u32) -> f32 {
  // A shape under 1 is drawn as Gamma(shape + 1) U^(1 / shape), which only its log survives.
  let boosted = shape < 1;
  let d = select(shape, shape + 1, boosted) - 1.0 / 3;
  var draw = 0.0;
  for (var attempt = 0u; attempt < ATTEMPTS; attempt++) {
    let u = uniforms(vec4u(launch.parameters.key, row, column, attempt));
    let logs = log1p(-u);
    let normal = sqrt(-2 * logs.x) * cos(PI * (2 * u.y - 1));
    let t = max(normal * inverseSqrt(9 * d), -1 + 0x1p-20);
    let logRoot = log1p(vec4f(t)).x;
    draw = log(d) + 3 * logRoot + select(0, logs.w / max(shape, 1e-30), boosted);
    // The log of the chance to accept is 3 d times what is left of log(1 + t) after three terms of its series.
    let series = t * t * t * t * (-1.0 / 4 + t * (1.0 / 5 + t * (-1.0 / 6 + t * (1.0 / 7))));
    let rest = select(logRoot - t * (1 - t * (0.5 - t / 3)), series, abs(t) < 0.1);
    if logs.z < 3 * d * rest {
      break;
    }
  }
  return draw;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let given = launch.parameters;
  let at = launch.firstGroup * WORKGROUP + id.x;
  let vectors = (given.columns + 3) / 4;
  let row = at / vectors;
  if row >= given.rows {
    return;
  }
  var values = vec4f(terms[row][PRIOR]);
  if given.inPlace != 0 { values += out[at]; } else { values += counts[at]; }
  for (var j = 0u; j < 4; j++) {
    values[j] = drawLogGamma(values[j], given.firstRow + row, 4 * (at % vectors) + j);
  }
  out[at] = values;
}
