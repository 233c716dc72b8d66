// Both functions take x > 0. Under 6 they step up to z = x + 6, where the asymptotic series are exact in f32.
// With y = x (x + 5), the six factors x (x + 1) ... (x + 5) pair up as y (y + 4) (y + 6).

const HALF_LOG_TWO_PI = 0.9189385332046727;

struct Stepped {
  steps: vec4f,
  z: vec4f,
  product: vec4f,
  // log(z) - digamma(x).
  deficit: vec4f,
}

fn stepUp(x: vec4f) -> Stepped {
  let small = x < vec4f(6);
  let low = min(x, vec4f(6));
  let y = low * (low + 5);
  let steps = select(vec4f(), vec4f(6), small);
  let reciprocals = select(vec4f(), (2 * low + 5) * (1 / y + 1 / (y + 4) + 1 / (y + 6)), small);
  let r = 1 / (x + steps);
  let s = r * r;
  let series = 0.5 * r + s * (1.0 / 12 - s * (1.0 / 120 - s * (1.0 / 252)));
  return Stepped(steps, x + steps, select(vec4f(1), y * (y + 4) * (y + 6), small), series + reciprocals);
}

fn digamma(x: vec4f) -> vec4f {
  let stepped = stepUp(x);
  return log(stepped.z) - stepped.deficit;
}

// logGamma(x) - count digamma(x) + x, for x = count + prior. The terms in x log x are cancelled by hand,
// since f32 would lose the result in them.
fn dirichletTerm(count: vec4f, prior: vec4f) -> vec4f {
  let stepped = stepUp(count + prior);
  let r = 1 / stepped.z;
  let series = r * (1.0 / 12 - r * r * (1.0 / 360 - r * r * (1.0 / 1260)));
  let logs = (prior + stepped.steps - 0.5) * log(stepped.z) - log(stepped.product);
  return logs - stepped.steps + HALF_LOG_TWO_PI + series + count * stepped.deficit;
}
