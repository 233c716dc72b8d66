// A team draws new topics for a run of one document's tokens, in order, with the document's counts in registers.
// Each lane draws a candidate among its own topics, and the lanes then race: the largest sum / Exponential(1) wins
// with a chance in proportion to its sum. Unlike a search of prefix sums, rounding cannot leave a race unwon.

struct Parameters {
  firstRun: u32,
  runs: u32,
  key: u32,
}

struct Run {
  start: u32,
  count: u32,
  document: u32,
  // The number of its first token in the whole corpus, on which the draws depend.
  place: u32,
}

struct Token {
  word: u32,
  // The topic + 1, or 0 for none.
  mark: u32,
}

@group(1) @binding(0) var<storage, read> runs: array<Run>;
@group(1) @binding(1) var<storage, read> tokenWords: array<u32>;
@group(1) @binding(2) var<storage, read_write> marks: array<u32>;
@group(1) @binding(3) var<storage, read_write> documents: array<vec4f>;
@group(1) @binding(4) var<storage, read> words: array<vec4f>;
@group(1) @binding(5) var<storage, read_write> wordSums: array<atomic<u32>>;
@group(1) @binding(6) var<uniform> alphaRow: array<vec4f, VECTORS>;
@group(1) @binding(7) var<uniform> topicTotals: array<vec4f, VECTORS>;

// Past the run's end, a token without a topic.
fn tokenAt(run: Run, t: u32) -> Token {
  let at = run.start + select(0, t, t < run.count);
  return Token(tokenWords[at], select(0, marks[at], t < run.count));
}

fn weightsOf(word: u32) -> Held {
  var weights: Held;
  for (var i = 0u; i < HELD; i++) {
    weights[i] = words[word * VECTORS + loadedAt(i)];
  }
  return weights;
}

fn marksAt(i: u32) -> vec4u {
  return 4 * vectorAt(i) + vec4u(1, 2, 3, 4);
}

// 1 at the marked topic, if this lane's i-th vec4 has it.
fn oneAt(mark: u32, i: u32) -> vec4f {
  return vec4f(marksAt(i) == vec4u(mark));
}

fn drawMark(given: Held, place: u32, shuffles: bool) -> u32 {
  var chances = given;
  var sum = 0.0;
  for (var i = 0u; i < HELD; i++) {
    sum += sum4(chances[i]);
  }
  let u = uniforms(vec4u(launch.parameters.key, place, lane % TEAM, 0xffffffff));
  var rest = u.x * sum;
  var candidate = 1u;
  for (var i = 0u; i < HELD; i++) {
    for (var j = 0u; j < 4; j++) {
      candidate = select(candidate, marksAt(i)[j], (rest >= 0) & (chances[i][j] > 0));
      rest -= chances[i][j];
    }
  }
  let speed = sum / -log1p(-u).y;
  let fastest = teamMax(speed, shuffles);
  return u32(teamMax(select(1, f32(candidate), speed >= fastest), shuffles));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, invocation: Invocation) {
  let shuffles = joinTeam(invocation);
  let given = launch.parameters;
  let number = teamNumber(group.x);
  // Runs are sorted, so the workgroup's first is its longest, and the loop is uniform.
  let longest = runs[given.firstRun + (launch.firstGroup + group.x) * TEAMS].count;
  var run = runs[given.firstRun + min(number, given.runs - 1)];
  run.count = select(0, run.count, number < given.runs);

  var counts: Held;
  var alpha: Held;
  var scale: Held;
  for (var i = 0u; i < HELD; i++) {
    if run.count > 0 && holds(i) {
      counts[i] = documents[run.document * VECTORS + vectorAt(i)];
    }
    alpha[i] = alphaRow[loadedAt(i)];
    scale[i] = ofTopics(1 / max(topicTotals[loadedAt(i)], vec4f(1e-30)), i, 0);
  }

  // Tokens load two turns ahead and their rows one, since the turns cannot overlap.
  var next = tokenAt(run, 0);
  var afterNext = tokenAt(run, 1);
  var nextWeights = weightsOf(next.word);
  for (var first = 0u; first < longest; first += TEAM) {
    storageBarrier();
    // Each lane keeps the outcome of one turn, and the team stores them together. The zeros are written out, since
    // some compilers clear a variable that is declared in a loop only on the first turn.
    var kept = Token(0, 0);
    for (var t = first; t < min(first + TEAM, longest); t++) {
      let token = next;
      var chances = nextWeights;
      next = afterNext;
      nextWeights = weightsOf(next.word);
      afterNext = tokenAt(run, t + 2);

      for (var i = 0u; i < HELD; i++) {
        counts[i] -= oneAt(token.mark, i);
        chances[i] *= (counts[i] + alpha[i]) * scale[i];
      }
      let mark = select(0, drawMark(chances, run.place + t, shuffles), t < run.count);
      for (var i = 0u; i < HELD; i++) {
        counts[i] += oneAt(mark, i);
      }
      let isOwnTurn = t - first == lane % TEAM;
      kept = Token(select(kept.word, token.word, isOwnTurn), select(kept.mark, mark, isOwnTurn));
    }
    // Every lane has read the old marks before any is overwritten.
    storageBarrier();
    if kept.mark != 0 {
      marks[run.start + first + lane % TEAM] = kept.mark;
      atomicAdd(&wordSums[4 * VECTORS * kept.word + kept.mark - 1], 1u);
    }
  }

  for (var i = 0u; i < HELD; i++) {
    if run.count > 0 && holds(i) {
      documents[run.document * VECTORS + vectorAt(i)] = counts[i];
    }
  }
}
