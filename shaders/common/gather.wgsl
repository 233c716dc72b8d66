// Half a sweep. A team keeps one row of its own table in registers, and meets one row of the other table for each
// non-zero of its segment. The rule supplies:
//   begin(row)       loads the own row, and returns the factors that its sums share;
//   visit(entries)   adds to `gathered` for UNROLL non-zeros, and returns their normalisers.

// Keeps a normaliser of 0, as a padding entry may have, from making a NaN.
const TINY = 1e-37;

struct Entry {
  row: u32,
  count: f32,
}

alias Entries = array<Entry, UNROLL>;

@group(1) @binding(3) var<storage, read> ownTable: array<vec4f>;
@group(1) @binding(4) var<storage, read> otherTable: array<vec4f>;

var<private> gathered: Held;

fn otherRow(row: u32) -> Held {
  var held: Held;
  for (var i = 0u; i < HELD; i++) {
    held[i] = otherTable[row * VECTORS + loadedAt(i)];
  }
  return held;
}

// Past the segment's end, entries of row 0 and count 0. Jobs follow the entries, so the load stays in bounds.
fn entriesAt(job: Job, first: u32) -> Entries {
  var entries: Entries;
  for (var u = 0u; u < UNROLL; u++) {
    let at = job.start + min(first + u, job.count);
    let packed = index[at];
    let isEntry = first + u < job.count;
    var count = f32(select(0, packed >> launch.parameters.rowBits, isEntry));
    if launch.parameters.weightsAt != 0 {
      count = bitcast<f32>(select(0, index[launch.parameters.weightsAt + at], isEntry));
    }
    let row = packed & ((1u << launch.parameters.rowBits) - 1);
    entries[u] = Entry(select(0, row, isEntry), count);
  }
  return entries;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, invocation: Invocation) {
  let shuffles = joinTeam(invocation);
  let number = teamNumber(group.x);
  let job = jobAt(number);
  // Segments are sorted, so the workgroup's first is its longest, and the loop is uniform.
  let longest = jobAt((launch.firstGroup + group.x) * TEAMS).count;
  var factors = begin(job.row);

  var objective = 0.0;
  var next = entriesAt(job, 0);
  for (var first = 0u; first < longest; first += UNROLL) {
    // The next entries load meanwhile, so that a row's load never waits for its address.
    var entries = next;
    next = entriesAt(job, first + UNROLL);
    var normalisers = visit(entries, shuffles);
    for (var u = 0u; u < UNROLL; u++) {
      objective += entries[u].count * log(max(normalisers[u], TINY));
    }
  }

  for (var i = 0u; i < HELD; i++) {
    if holds(i) && number < launch.parameters.jobs {
      storeSum(job, vectorAt(i), gathered[i] * factors[i]);
    }
  }
  if launch.parameters.totalled != 0 {
    setTotalOfTeams(group.x, objective);
  }
}
