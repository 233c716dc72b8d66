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

fn tokenAt(run: Run, t: u32) -> Token {
  if t >= run.count {
    return Token();
  }
  return Token(tokenWords[run.start + t], marks[run.start + t]);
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

fn drawMark(given: Held, place: u32) -> u32 {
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
      candidate = select(candidate, marksAt(i)[j], rest >= 0 && chances[i][j] > 0);
      rest -= chances[i][j];
    }
  }
  let speed = sum / -log1p(-u).y;
  let fastest = teamMax(speed);
  return u32(teamMax(select(1, f32(candidate), speed >= fastest)));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) localIndex: u32) {
  let given = launch.parameters;
  let number = joinTeam(group.x, localIndex);
  // Runs are sorted, so the workgroup's first is its longest, and the loop is uniform.
  let longest = runs[given.firstRun + (launch.firstGroup + group.x) * TEAMS].count;
  var run: Run;
  if number < given.runs {
    run = runs[given.firstRun + number];
  }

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
  for (var t = 0u; t < longest; t++) {
    let token = next;
    var chances = nextWeights;
    next = afterNext;
    nextWeights = weightsOf(next.word);
    afterNext = tokenAt(run, t + 2);

    for (var i = 0u; i < HELD; i++) {
      counts[i] -= oneAt(token.mark, i);
      chances[i] *= (counts[i] + alpha[i]) * scale[i];
    }
    let mark = select(0, drawMark(chances, run.place + t), t < run.count);
    for (var i = 0u; i < HELD; i++) {
      counts[i] += oneAt(mark, i);
    }
    // The whole team has read the marks up to t + 2 before one lane writes them.
    if TEAM > 1 && t % 3 == 0 {
      storageBarrier();
    }
    if mark != 0 && lane % TEAM == 0 {
      marks[run.start + t] = mark;
      atomicAdd(&wordSums[4 * VECTORS * token.word + mark - 1], 1u);
    }
  }

  for (var i = 0u; i < HELD; i++) {
    if run.count > 0 && holds(i) {
      documents[run.document * VECTORS + vectorAt(i)] = counts[i];
    }
  }
}
