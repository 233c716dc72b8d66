// Atomics are for integers only. This clears a table for them or, after them, turns its integers into floats.

struct Parameters {
  vectors: u32,
  keep: u32,
}

@group(1) @binding(0) var<storage, read_write> table: array<vec4u>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = launch.firstGroup * WORKGROUP + id.x;
  if at >= launch.parameters.vectors {
    return;
  }
  if launch.parameters.keep != 0 { table[at] = bitcast<vec4u>(vec4f(table[at])); } else { table[at] = vec4u(); }
}
