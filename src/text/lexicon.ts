import type { DropReason } from '../corpus/corpus.ts';
import { IntList } from './int-list.ts';
import { MAX_WORD_LENGTH, spell, whyNoWord } from './spelling.ts';

/** A distinct spelling. Tokens are stored as ids of forms, so that each rule runs once a form. */
export interface Form {
  readonly spelling: string;
  /** Set where the spelling alone rules it out. */
  readonly dropped: DropReason | undefined;
}

/** Forms without a spelling, each of which stands for a whole kind of token. */
export const ADDRESS = 0;
export const MARKUP = 1;
export const OVERLONG = 2;
export const DUPLICATE = 3;
/** A phrase's later words. The phrase itself takes the place of its first. */
export const JOINED = 4;
const RESERVED = ['address', 'markup', 'length', 'duplicate', undefined] as const;

/** A slot holds a token's hash, its start in the pool, its length (0 if the slot is free) and its form. */
const SLOT = 4;

export function hashUnit(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x9e3779b1) ^ (hash >>> 15);
}

/**
 * Finds the form of a stretch of text without making a string of it. That is several times faster than a Map,
 * and it lets texts be freed: a substring keeps its whole text alive.
 */
export class Lexicon {
  readonly forms: Form[] = RESERVED.map((dropped) => ({ spelling: '', dropped }));
  readonly #bySpelling = new Map<string, number>();
  readonly #minLength: number;
  readonly #pool = new IntList();
  #slots = new Int32Array(64 * SLOT);
  #used = 0;

  constructor(minLength: number) {
    this.#minLength = minLength;
  }

  /** The form of a spelling that no rule may change or drop: a phrase, or a token of the user's. */
  verbatim(spelling: string): number {
    return this.#bySpelling.get(spelling) ?? this.#add(spelling.split('').join(''), undefined);
  }

  formOf(text: string, start: number, end: number): number {
    let hash = 0;
    for (let i = start; i < end; i++) hash = hashUnit(hash, text.charCodeAt(i));
    return this.formOfHashed(text, start, end, hash);
  }

  formOfHashed(text: string, start: number, end: number, hash: number): number {
    const slots = this.#slots;
    const pool = this.#pool.values;
    const length = end - start;
    const mask = slots.length - SLOT;
    let slot = (hash ^ (hash >>> 14)) & mask;
    for (; slots[slot + 2] !== 0; slot = (slot + SLOT) & mask) {
      if (slots[slot] !== hash || slots[slot + 2] !== length) continue;
      const offset = slots[slot + 1];
      let same = 0;
      while (same < length && pool[offset + same] === text.charCodeAt(start + same)) same++;
      if (same === length) return slots[slot + 3];
    }
    // Decomposed letters take up to three units each.
    return length > 3 * MAX_WORD_LENGTH ? OVERLONG : this.#insert(text, start, end, hash, slot);
  }

  #insert(text: string, start: number, end: number, hash: number, slot: number): number {
    const units: number[] = [];
    for (let i = start; i < end; i++) units.push(text.charCodeAt(i));
    const spelling = spell(String.fromCharCode(...units));
    const form = this.#bySpelling.get(spelling) ?? this.#add(spelling, whyNoWord(spelling, this.#minLength));
    this.#slots.set([hash, this.#pool.length, end - start, form], slot);
    for (const unit of units) this.#pool.push(unit);
    if (++this.#used * 2 * SLOT > this.#slots.length) this.#grow();
    return form;
  }

  #add(spelling: string, dropped: DropReason | undefined): number {
    this.#bySpelling.set(spelling, this.forms.length);
    return this.forms.push({ spelling, dropped }) - 1;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = (this.#slots = new Int32Array(2 * old.length));
    const mask = slots.length - SLOT;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      let slot = (old[from] ^ (old[from] >>> 14)) & mask;
      while (slots[slot + 2] !== 0) slot = (slot + SLOT) & mask;
      for (let i = 0; i < SLOT; i++) slots[slot + i] = old[from + i];
    }
  }
}
