// A team of TEAM lanes shares a row: its lane j holds the vec4s j, j + TEAM, ..., so that neighbours read
// neighbouring bytes.
//
// A kernel first calls joinTeam, which sets `lane` and says whether the reductions may use subgroup shuffles. That
// answer is passed along as `shuffles`, since WGSL takes a global variable to differ between lanes. All the lanes of a
// workgroup must call a reduction together. Lanes that took different branches need not meet again by themselves, so a
// barrier stands between any such branch and the next reduction.

const VECTORS = (TOPICS + 3u) / 4;
const TEAMS = u32(WORKGROUP / TEAM);
const CLUSTERS = u32(TEAM / CLUSTER);
// The most clusters that a lane reads at one barrier.
const RADIX = 16u;

// One lane's part of a row.
alias Held = array<vec4f, HELD>;
// One number for each of the UNROLL rows that a team works on at once.
alias Several = array<f32, UNROLL>;

var<private> lane: u32;
// Exchanges alternate between two halves, so that one barrier each is enough.
var<private> side: u32;
var<workgroup> exchanged: array<array<Several, WORKGROUP / CLUSTER>, 2>;
var<workgroup> teamTotals: array<f32, TEAMS>;

// The team's number in the launch.
fn teamNumber(group: u32) -> u32 {
  return (launch.firstGroup + group) * TEAMS + lane / TEAM;
}

fn vectorAt(i: u32) -> u32 {
  return i * TEAM + lane % TEAM;
}

fn holds(i: u32) -> bool {
  return ((i + 1) * TEAM <= VECTORS) | (vectorAt(i) < VECTORS);
}

// Lanes past the row's end load its last vec4, which costs no traffic and no branch.
fn loadedAt(i: u32) -> u32 {
  return select(VECTORS - 1, vectorAt(i), holds(i));
}

// x where this lane's i-th vec4 has topics, and `otherwise` in the padding.
fn ofTopics(x: vec4f, i: u32, otherwise: f32) -> vec4f {
  return select(vec4f(otherwise), x, areColumns(vectorAt(i), TOPICS));
}

fn sum4(x: vec4f) -> f32 {
  return (x.x + x.y) + (x.z + x.w);
}

fn combine(a: f32, b: f32, largest: bool) -> f32 {
  return select(a + b, max(a, b), largest);
}

// Combines the values of `count` clusters that lie `stride` apart.
fn exchange(x: Several, stride: u32, count: u32, largest: bool) -> Several {
  let cluster = lane / CLUSTER;
  side ^= 1;
  if lane % CLUSTER == 0 {
    exchanged[side][cluster] = x;
  }
  workgroupBarrier();
  let first = cluster & ~(stride * (count - 1));
  var y = exchanged[side][first];
  for (var i = 1u; i < count; i++) {
    for (var u = 0u; u < UNROLL; u++) {
      y[u] = combine(y[u], exchanged[side][first + i * stride][u], largest);
    }
  }
  return y;
}

fn reduceTeam(x: Several, largest: bool, shuffles: bool) -> Several {
  var y = reduceCluster(x, largest, shuffles);
  if CLUSTERS > 1 {
    y = exchange(y, 1, min(CLUSTERS, RADIX), largest);
  }
  if CLUSTERS > RADIX {
    y = exchange(y, RADIX, CLUSTERS / RADIX, largest);
  }
  return y;
}

fn teamSums(x: Several, shuffles: bool) -> Several {
  return reduceTeam(x, false, shuffles);
}

fn reduceOne(x: f32, largest: bool, shuffles: bool) -> f32 {
  var several: Several;
  several[0] = x;
  return reduceTeam(several, largest, shuffles)[0];
}

fn teamSum(x: f32, shuffles: bool) -> f32 {
  return reduceOne(x, false, shuffles);
}

fn teamMax(x: f32, shuffles: bool) -> f32 {
  return reduceOne(x, true, shuffles);
}

// Sets the workgroup's total to the sum of one number from each team.
fn setTotalOfTeams(group: u32, part: f32) {
  if lane % TEAM == 0 {
    teamTotals[lane / TEAM] = part;
  }
  workgroupBarrier();
  if lane == 0 {
    var total = 0.0;
    for (var team = 0u; team < TEAMS; team++) {
      total += teamTotals[team];
    }
    setTotal(group, total);
  }
}
