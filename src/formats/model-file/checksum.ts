/**
 * MurmurHash3 (x86, 32 bits, seed 0) of the first `length` bytes, a multiple of 4. Every step is a bijection,
 * so a change within one word always changes the result. It needs no table and outruns CRC-32 in JavaScript.
 */
export function checksum(view: DataView, length: number): number {
  let hash = 0;
  for (let i = 0; i < length; i += 4) {
    const word = Math.imul(view.getInt32(i, true), 0xcc9e2d51);
    hash ^= Math.imul((word << 15) | (word >>> 17), 0x1b873593);
    hash = (Math.imul((hash << 13) | (hash >>> 19), 5) + 0xe6546b64) | 0;
  }
  hash ^= length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
