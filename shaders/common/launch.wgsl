// Group 0 of every kernel. A launch may be cut into several dispatches, so workgroups count from `firstGroup`.

struct Launch {
  firstGroup: u32,
  firstTotal: u32,
  @align(16) parameters: Parameters,
}

@group(0) @binding(0) var<uniform> launch: Launch;
@group(0) @binding(1) var<storage, read_write> totals: array<f32>;

// The part of the launch's total from one workgroup of this dispatch. The host adds the parts in f64.
fn setTotal(group: u32, part: f32) {
  totals[launch.firstTotal + group] = part;
}

// Which of a row's four floats at this vec4 are columns, and not padding.
fn areColumns(vector: u32, columns: u32) -> vec4<bool> {
  return 4 * vector + vec4u(0, 1, 2, 3) < vec4u(columns);
}
