// A cluster is CLUSTER neighbouring lanes of one subgroup. This assumes that a workgroup of 128 fills its subgroups,
// which WGSL does not promise; `webtopics doctor` would show a device where it does not.

var<workgroup> lanesNumbered: atomic<u32>;

// The local index says nothing of a lane's subgroup, so each subgroup takes a run of numbers instead.
// Which run it gets may vary, but a result depends only on the numbers.
fn numberLane(localIndex: u32) -> u32 {
  // In a shader with no barrier, SwiftShader zeroes the counter again for each subgroup.
  workgroupBarrier();
  let size = subgroupAdd(1u);
  let position = subgroupExclusiveAdd(1u);
  var first = 0u;
  if position == 0 {
    first = atomicAdd(&lanesNumbered, size);
  }
  return subgroupAdd(first) + position;
}

// A butterfly, which leaves the same bits in every lane.
fn reduceCluster(x: f32, largest: bool) -> f32 {
  var y = x;
  if CLUSTER > 1 { y = combine(y, subgroupShuffleXor(y, 1u), largest); }
  if CLUSTER > 2 { y = combine(y, subgroupShuffleXor(y, 2u), largest); }
  if CLUSTER > 4 { y = combine(y, subgroupShuffleXor(y, 4u), largest); }
  if CLUSTER > 8 { y = combine(y, subgroupShuffleXor(y, 8u), largest); }
  if CLUSTER > 16 { y = combine(y, subgroupShuffleXor(y, 16u), largest); }
  if CLUSTER > 32 { y = combine(y, subgroupShuffleXor(y, 32u), largest); }
  if CLUSTER > 64 { y = combine(y, subgroupShuffleXor(y, 64u), largest); }
  return y;
}
