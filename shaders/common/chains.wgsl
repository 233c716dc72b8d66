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

const WINDOW = SLOTS - 1u;

@group(1) @binding(0) var<storage, read> chains: array<Chain>;
// For each document its topic shares v, and then one vec4 with their size: the sum of rho and alpha.
@group(1) @binding(1) var<storage, read> shares: array<vec4f>;
// b, until the last two kernels make it g.
@group(1) @binding(2) var<storage, read_write> priors: array<vec4f>;

fn rowVectors() -> u32 {
  return (launch.parameters.columns + 3) / 4;
}

fn sharesOf(chain: Chain, vector: u32) -> vec4f {
  return shares[chain.document * (rowVectors() + 1) + vector];
}

fn sizeOf(chain: Chain) -> f32 {
  return sharesOf(chain, rowVectors()).x;
}

// Whether slot c of sentence s looks at sentence s - c - 1, and not at the document.
fn looksBack(chain: Chain, s: u32, c: u32) -> bool {
  return c < WINDOW && s - chain.first > c;
}

// documentWeight of src/engine/attention.ts.
fn documentWeight(chain: Chain, s: u32, previousTokens: f32) -> f32 {
  var direct = 0.0;
  var indirect = 0.0;
  for (var c = 0u; c < SLOTS; c++) {
    let prior = launch.parameters.slotPriors[c / 4][c % 4];
    if looksBack(chain, s, c) {
      indirect += prior;
    } else {
      direct += prior;
    }
  }
  return direct / (direct + indirect * previousTokens / (launch.parameters.concentration + previousTokens));
}
