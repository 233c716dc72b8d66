// What the two shaders of `Temper` in src/engine/engine.ts share.

struct Parameters {
  rows: u32,
  columns: u32,
  blocks: u32,
  hasScales: u32,
  // The rows that one lane of temper-sums.wgsl looks at.
  stretch: u32,
  momentum: f32,
  floor: f32,
  prior: f32,
  unit: f32,
  power: f32,
}

@group(1) @binding(0) var<storage, read_write> out: array<vec4f>;
@group(1) @binding(1) var<storage, read> counts: array<vec4f>;
@group(1) @binding(2) var<storage, read> rowBlocks: array<vec4f>;

fn blockOf(row: u32) -> u32 {
  if launch.parameters.blocks == 1 {
    return 0;
  }
  return u32(rowBlocks[row].x);
}

fn extrapolate(count: vec4f, before: vec4f) -> vec4f {
  return max(count + launch.parameters.momentum * (count - before), launch.parameters.floor * count);
}
