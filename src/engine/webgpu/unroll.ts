import { indices } from '../../core/arrays.ts';

/** `for (var i = 0u; i < BOUND; i++) {`, its body, and the closing brace at the same indentation. */
const COUNTED_LOOP = /^( +)for \(var (\w+) = 0u; \2 < ([A-Z_]+); \2\+\+\) \{\n([^]*?)^\1\}$/gm;

/**
 * Writes out each loop that counts up to one of the constants. Shaders keep rows in small arrays, which stay in registers
 * only where every index is a constant, and WGSL has no way to ask a compiler to unroll. Such a loop must not hold
 * `break` or `continue`.
 */
export function unrollLoops(source: string, constants: Readonly<Record<string, number | boolean>>): string {
  return source.replace(COUNTED_LOOP, (loop, _, counter: string, bound: string, body: string) => {
    const count = constants[bound];
    if (typeof count !== 'number') return loop;
    const inner = unrollLoops(body, constants);
    return indices(count)
      .map((turn) => `{\nconst ${counter} = ${turn}u;\n${inner}}`)
      .join('\n');
  });
}
