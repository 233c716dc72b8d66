// A cluster is CLUSTER neighbouring lanes, which exchange values by shuffles if they share a subgroup. WGSL does not
// promise that a subgroup is full, and some drivers report 32 lanes and run 16. So each workgroup looks at the
// subgroups that it was given, and otherwise makes the same exchanges through workgroup memory.

struct Invocation {
  @builtin(local_invocation_index) localIndex: u32,
  @builtin(subgroup_invocation_id) inSubgroup: u32,
}

// Added to the count of lanes by one whose subgroup is not made of whole clusters, so that the count comes out wrong.
const MISFIT = 0x10000u;

var<workgroup> lanesCounted: atomic<u32>;
var<workgroup> lanesInAll: u32;
var<workgroup> swapped: array<Several, WORKGROUP>;

// The local index says nothing of a lane's subgroup, so each subgroup takes a run of lane numbers instead.
// Which run it gets may vary, but a result depends only on the numbers.
fn joinTeam(invocation: Invocation) -> bool {
  let size = subgroupAdd(1u);
  let fits = (size % CLUSTER == 0) & (invocation.inSubgroup < size);
  let added = select(MISFIT, select(0, size, invocation.inSubgroup == 0), fits);
  let first = subgroupBroadcastFirst(atomicAdd(&lanesCounted, added));
  workgroupBarrier();
  if invocation.localIndex == 0 {
    lanesInAll = atomicLoad(&lanesCounted);
  }
  let shuffles = workgroupUniformLoad(&lanesInAll) == WORKGROUP;
  lane = select(invocation.localIndex, first + invocation.inSubgroup, shuffles);
  return shuffles;
}

// A butterfly, which leaves the same bits in every lane, and by either way.
fn reduceCluster(x: Several, largest: bool, shuffles: bool) -> Several {
  var y = x;
  if shuffles {
    for (var step = 0u; step < CLUSTER_STEPS; step++) {
      for (var u = 0u; u < UNROLL; u++) {
        y[u] = combine(y[u], subgroupShuffleXor(y[u], 1u << step), largest);
      }
    }
  } else {
    for (var distance = 1u; distance < CLUSTER; distance *= 2) {
      swapped[lane] = y;
      workgroupBarrier();
      for (var u = 0u; u < UNROLL; u++) {
        y[u] = combine(y[u], swapped[lane ^ distance][u], largest);
      }
      workgroupBarrier();
    }
  }
  return y;
}
