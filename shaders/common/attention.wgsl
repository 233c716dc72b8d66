// RATM's step, as src/engine/reference/sentences.ts gives it. Along a document the topics never meet, so in the two
// recurrences a lane follows one vec4 of topics alone. The sums over topics come after, for all sentences at once.

struct Parameters {
  chains: u32,
  columns: u32,
  // The positions in each document that this launch covers, so that a long one can be resumed.
  firstPosition: u32,
  endPosition: u32,
  slotPriors: array<vec4f, 3>,
  concentration: f32,
}

// A document and its sentences.
struct Chain {
  first: u32,
  end: u32,
  document: u32,
}

// One vec4 of topics of a sentence's prior mean m, and each slot's part of it.
struct Mixture {
  parts: array<vec4f, SLOTS>,
  mean: vec4f,
}

const WINDOW = SLOTS - 1u;
const SLOT_STRIDE = (SLOTS + 3u) / 4 * 4;

@group(1) @binding(0) var<storage, read> chains: array<Chain>;
// v: each document's topic shares.
@group(1) @binding(1) var<storage, read> shares: array<vec4f>;
@group(1) @binding(2) var<storage, read> counts: array<vec4f>;
@group(1) @binding(3) var<storage, read_write> slotUse: array<f32>;
@group(1) @binding(4) var<storage, read_write> means: array<vec4f>;
// b, until the last kernel makes it g.
@group(1) @binding(5) var<storage, read_write> priors: array<vec4f>;

fn rowVectors() -> u32 {
  return (launch.parameters.columns + 3) / 4;
}

// Whether slot c of sentence s looks at sentence s - c - 1, and not at the document.
fn looksBack(chain: Chain, s: u32, c: u32) -> bool {
  return c < WINDOW && s - chain.first > c;
}

fn mixtureOf(chain: Chain, s: u32, vector: u32) -> Mixture {
  var mixture: Mixture;
  var total = 0.0;
  let ofDocument = shares[chain.document * rowVectors() + vector];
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
