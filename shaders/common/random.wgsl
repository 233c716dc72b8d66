// Four random words from a key and a place, with no state: pcg4d (Jarzynski and Olano 2020).
fn randomBits(place: vec4u) -> vec4u {
  let first = stir(place * 1664525 + 1013904223);
  return stir(first ^ (first >> vec4u(16)));
}

fn stir(given: vec4u) -> vec4u {
  var v = given;
  v.x += v.y * v.w;
  v.y += v.z * v.x;
  v.z += v.x * v.y;
  v.w += v.y * v.z;
  return v;
}

// Strictly between 0 and 1, and finest near 0.
fn uniforms(place: vec4u) -> vec4f {
  return min((vec4f(randomBits(place)) + 0.5) * 0x1p-32, vec4f(1 - 0x1p-24));
}
