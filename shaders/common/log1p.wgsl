// log(1 + x) for x > -1. Near 1 WGSL's log promises only an absolute error, so there it is 2 atanh(x / (2 + x)).
fn log1p(x: vec4f) -> vec4f {
  let s = x / (2 + x);
  let t = s * s;
  let series = 2 * s * (1 + t * (1.0 / 3 + t * (1.0 / 5 + t * (1.0 / 7))));
  return select(log(1 + x), series, abs(x) < vec4f(0.3));
}
