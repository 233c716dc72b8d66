// The plainest kernel there can be, as the measure of the memory's bandwidth.

struct Parameters {
  unused: u32,
}

@group(1) @binding(0) var<storage, read_write> copy: array<vec4f>;
@group(1) @binding(1) var<storage, read> original: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let at = (launch.firstGroup + group.x) * 2 * WORKGROUP + lane;
  let first = original[at];
  let second = original[at + WORKGROUP];
  copy[at] = first;
  copy[at + WORKGROUP] = second;
}
