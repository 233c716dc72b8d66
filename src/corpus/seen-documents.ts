const ALL_HASHES = 2 ** 32;
/** Beyond this many distinct documents, a random sample of them is kept. */
const MAX_HASHES = 50_000;

/** Whether a document's hash is of its text or of its word counts. One kind never matches the other. */
export type HashKind = 'texts' | 'counts';

/** The documents that a model has learned from, as it stores them. */
export interface StoredDocuments {
  /** How many were hashed in each way, those outside the sample included. */
  readonly documents: Readonly<Record<HashKind, number>>;
  /** Every hash below this is kept. */
  readonly limit: number;
  /** The distinct hashes in rising order, as little-endian 32-bit numbers in base64. */
  readonly hashes: string;
  /** Those of them that occur more than once. */
  readonly repeats: readonly (readonly [hash: number, copies: number])[];
}

/** The chance that a document's hash is kept: 1, unless there were too many. */
export function coverage({ limit }: Pick<StoredDocuments, 'limit'>): number {
  return limit / ALL_HASHES;
}

/** A multiset of document hashes, in bounded memory. */
export class SeenDocuments {
  readonly documents: Record<HashKind, number> = { texts: 0, counts: 0 };
  readonly copies = new Map<number, number>();
  limit = ALL_HASHES;

  constructor(stored?: StoredDocuments) {
    if (!stored) return;
    Object.assign(this.documents, stored.documents);
    this.limit = stored.limit;
    const view = new DataView(Uint8Array.from(atob(stored.hashes), (byte) => byte.charCodeAt(0)).buffer);
    for (let i = 0; i + 4 <= view.byteLength; i += 4) this.copies.set(view.getUint32(i, true), 1);
    for (const [hash, copies] of stored.repeats) this.copies.set(hash, copies);
  }

  /** How many of so many unrelated documents would match one of these by a collision of hashes. */
  expectedCollisions(documents: number): number {
    return (documents * this.copies.size) / ALL_HASHES;
  }

  add(hash: number, kind: HashKind): void {
    this.documents[kind]++;
    this.#keep(hash, 1);
  }

  addAll(other: SeenDocuments): void {
    this.documents.texts += other.documents.texts;
    this.documents.counts += other.documents.counts;
    this.#lowerLimit(Math.min(this.limit, other.limit));
    for (const [hash, copies] of other.copies) this.#keep(hash, copies);
  }

  #keep(hash: number, copies: number): void {
    if (hash >= this.limit) return;
    this.copies.set(hash, (this.copies.get(hash) ?? 0) + copies);
    while (this.copies.size > MAX_HASHES) this.#lowerLimit(this.limit / 2);
  }

  #lowerLimit(limit: number): void {
    this.limit = limit;
    for (const hash of this.copies.keys()) if (hash >= limit) this.copies.delete(hash);
  }

  store(): StoredDocuments {
    const sorted = Uint32Array.from(this.copies.keys()).toSorted();
    const repeats: [number, number][] = [];
    let bytes = '';
    for (const hash of sorted) {
      bytes += String.fromCharCode(hash & 255, (hash >>> 8) & 255, (hash >>> 16) & 255, hash >>> 24);
      const copies = this.copies.get(hash)!;
      if (copies > 1) repeats.push([hash, copies]);
    }
    return { documents: { ...this.documents }, limit: this.limit, hashes: btoa(bytes), repeats };
  }
}
