// The leave-one-out rule of src/engine/engine.ts. BY_WORD says that the own row is a word's. FIXED_WORDS says
// that the word table holds none of these tokens, so that nothing is taken out of it.

@group(1) @binding(7) var<uniform> topicTotals: array<vec4f, VECTORS>;

var<private> own: Held;
var<private> ownTerms: vec4f;
// The own document's or, by word, the one that all share unless OWN_ALPHAS.
var<private> alpha: Held;
// 1 / topic total; 0 in the padding, which takes that out of every sum.
var<private> scale: Held;
// The part of q that the whole segment shares.
var<private> ownGuess: Held;

fn shrunk(counts: vec4f, isWord: bool, terms: vec4f, ofDocument: vec4f) -> vec4f {
  return counts * select(terms[KEPT], 1, isWord && FIXED_WORDS) + select(ofDocument, vec4f(terms[PRIOR]), isWord);
}

fn leftOut(counts: vec4f, share: vec4f, isWord: bool, terms: vec4f, ofDocument: vec4f) -> vec4f {
  let rest = min(max(counts - share, vec4f()), vec4f(terms[OTHERS]));
  return select(rest, counts, isWord && FIXED_WORDS) + select(ofDocument, vec4f(terms[PRIOR]), isWord);
}

fn begin(row: u32) -> Held {
  ownTerms = termsOfOwn(row);
  for (var i = 0u; i < HELD; i++) {
    own[i] = ownTable[row * VECTORS + loadedAt(i)];
    alpha[i] = alphaOf(select(row, 0, BY_WORD), i);
    scale[i] = ofTopics(1 / max(topicTotals[loadedAt(i)], vec4f(TINY)), i, 0);
    ownGuess[i] = shrunk(own[i], BY_WORD, ownTerms, alpha[i]) * scale[i];
  }
  return scale;
}

fn visit(given: Entries, shuffles: bool) -> Several {
  var entries = given;
  var others: array<Held, UNROLL>;
  var terms: array<vec4f, UNROLL>;
  var alphas: array<Held, UNROLL>;
  for (var u = 0u; u < UNROLL; u++) {
    others[u] = otherRow(entries[u].row);
    terms[u] = termsOfOther(entries[u].row);
    alphas[u] = alpha;
    if OWN_ALPHAS && BY_WORD {
      for (var i = 0u; i < HELD; i++) {
        alphas[u][i] = alphaOf(entries[u].row, i);
      }
    }
  }

  // Holds q, and then r before its scale and its normaliser.
  var shares: array<Held, UNROLL>;
  var guesses: Several;
  for (var u = 0u; u < UNROLL; u++) {
    var sum = vec4f();
    for (var i = 0u; i < HELD; i++) {
      shares[u][i] = ownGuess[i] * shrunk(others[u][i], !BY_WORD, terms[u], alphas[u][i]);
      sum += shares[u][i];
    }
    guesses[u] = sum4(sum);
  }
  guesses = teamSums(guesses, shuffles);

  var normalisers: Several;
  for (var u = 0u; u < UNROLL; u++) {
    let toShare = min(entries[u].count, 1) / max(guesses[u], TINY);
    var sum = vec4f();
    for (var i = 0u; i < HELD; i++) {
      let share = shares[u][i] * toShare;
      let ofOwn = leftOut(own[i], share, BY_WORD, ownTerms, alphas[u][i]);
      shares[u][i] = ofOwn * leftOut(others[u][i], share, !BY_WORD, terms[u], alphas[u][i]);
      sum += shares[u][i] * scale[i];
    }
    normalisers[u] = sum4(sum);
  }
  normalisers = teamSums(normalisers, shuffles);

  for (var u = 0u; u < UNROLL; u++) {
    let weight = entries[u].count / max(normalisers[u], TINY);
    for (var i = 0u; i < HELD; i++) {
      gathered[i] += shares[u][i] * weight;
    }
  }
  return normalisers;
}
