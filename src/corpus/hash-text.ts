/** MurmurHash3's last step, which spreads every bit over all. */
export function mix(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** Spaces and line ends are left out, since they often change when a file is saved again. */
export function hashText(text: string): number {
  let hash = 1;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    // Without a branch, which every space would mispredict.
    const counts = (32 - unit) >> 31;
    hash = (Math.imul(hash ^ (hash >>> 15) ^ unit, 0x9e3779b1) & counts) | (hash & ~counts);
  }
  return mix(hash);
}
