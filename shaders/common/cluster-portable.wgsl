// Without subgroups, every lane is a cluster of its own.

fn numberLane(localIndex: u32) -> u32 {
  return localIndex;
}

fn reduceCluster(x: f32, largest: bool) -> f32 {
  return x;
}
