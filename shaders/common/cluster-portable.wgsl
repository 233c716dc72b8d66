// Without subgroups, every lane is a cluster of its own.

struct Invocation {
  @builtin(local_invocation_index) localIndex: u32,
}

fn joinTeam(invocation: Invocation) -> bool {
  lane = invocation.localIndex;
  return false;
}

fn reduceCluster(x: Several, largest: bool, shuffles: bool) -> Several {
  return x;
}
