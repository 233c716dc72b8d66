/** A growing array of whole numbers from 0 to 2^31 - 1. */
export class IntList {
  values = new Uint32Array(16);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) this.reserve(1);
    this.values[this.length++] = value;
  }

  reserve(extra: number): void {
    if (this.length + extra <= this.values.length) return;
    const values = new Uint32Array(Math.max(2 * this.values.length, this.length + extra));
    values.set(this.values);
    this.values = values;
  }

  view(): Uint32Array {
    return this.values.subarray(0, this.length);
  }

  copy(): Uint32Array {
    return this.values.slice(0, this.length);
  }
}
