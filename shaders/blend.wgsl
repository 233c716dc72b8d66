// out = max(a x + b y, floor x). A buffer cannot be bound as both input and output, so flags say when it is both.

struct Parameters {
  vectors: u32,
  outAt: u32,
  xIsOut: u32,
  yIsOut: u32,
  a: f32,
  b: f32,
  floor: f32,
}

@group(1) @binding(0) var<storage, read_write> out: array<vec4f>;
@group(1) @binding(1) var<storage, read> xTable: array<vec4f>;
@group(1) @binding(2) var<storage, read> yTable: array<vec4f>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let given = launch.parameters;
  let at = launch.firstGroup * WORKGROUP + id.x;
  if at >= given.vectors {
    return;
  }
  var x: vec4f;
  var y: vec4f;
  if given.xIsOut != 0 { x = out[at]; } else { x = xTable[at]; }
  if given.yIsOut != 0 { y = out[at]; } else { y = yTable[at]; }
  out[given.outAt + at] = max(given.a * x + given.b * y, given.floor * x);
}
