// What a sentence attends to, for the kernels that follow chains.wgsl.

// One vec4 of topics of a sentence's prior mean m, and each slot's part of it.
struct Mixture {
  parts: array<vec4f, SLOTS>,
  mean: vec4f,
}

const SLOT_STRIDE = (SLOTS + 3u) / 4 * 4;

@group(1) @binding(3) var<storage, read> counts: array<vec4f>;
@group(1) @binding(4) var<storage, read_write> slotUse: array<f32>;
@group(1) @binding(5) var<storage, read_write> means: array<vec4f>;

fn mixtureOf(chain: Chain, s: u32, vector: u32) -> Mixture {
  var mixture: Mixture;
  var total = 0.0;
  let ofDocument = sharesOf(chain, vector);
  for (var c = 0u; c < SLOTS; c++) {
    let attention = slotUse[s * SLOT_STRIDE + c] + launch.parameters.slotPriors[c / 4][c % 4];
    var seen = ofDocument;
    if looksBack(chain, s, c) {
      seen = means[(s - c - 1) * rowVectors() + vector];
    }
    mixture.parts[c] = attention * seen;
    total += attention;
  }
  for (var c = 0u; c < SLOTS; c++) {
    mixture.parts[c] /= total;
    mixture.mean += mixture.parts[c];
  }
  return mixture;
}

// The tables that a sentence's n + b customers are expected to open, over m. A slot's share is its part times this.
fn tablesPerMean(at: u32, mean: vec4f) -> vec4f {
  let customers = counts[at] + priors[at];
  let concentration = launch.parameters.concentration * mean;
  let later = concentration * log1p(max(customers - 1, vec4f()) / (concentration + 0.5));
  return (min(customers, vec4f(1)) + later) / max(mean, vec4f(1e-30));
}
