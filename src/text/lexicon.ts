import { WebtopicsError } from '../core/errors.ts';
import type { DropReason } from '../corpus/corpus.ts';
import { MAX_WORD_LENGTH, nonWordReason, spell } from './spelling.ts';
import { ALL_CAPITALS, CAPITAL_I, CAPITALISED, CASE_BITS, ELIDED, FORM_BITS } from './token-bits.ts';

/** A distinct spelling. Tokens are stored as ids of forms, so that each rule runs once a form. */
interface Form {
  readonly spelling: string;
  /** Set where the spelling alone rules it out. */
  readonly dropped: DropReason | undefined;
}

/** Forms without a spelling, each of which stands for a whole kind of token. */
export const ADDRESS = 0;
export const MARKUP = 1;
const OVERLONG = 2;
export const DUPLICATE = 3;
/** A phrase's later words. The phrase itself takes the place of its first. */
export const JOINED = 4;
export const BOILERPLATE = 5;
const RESERVED = ['address', 'markup', 'length', 'duplicate', undefined, 'boilerplate'] as const;

/** A Map holds 16 million entries at most. */
const MAX_FORMS = 10_000_000;

/** A slot holds a token's two hashes, its length (0 if the slot is free), and its form with the bits for its case. */
const SLOT = 4;

export function hashUnit(hash: number, unit: number): number {
  const product = Math.imul(hash ^ unit, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function checkUnit(check: number, unit: number): number {
  return Math.imul(((check << 13) | (check >>> 19)) + unit, 0x85ebca6b);
}

/** A copy, since in V8 a substring of 13 units or more keeps its whole text alive. */
function detached(text: string): string {
  return text.length < 13 ? text : text.split('').join('');
}

function caseBits(token: string): number {
  if (/^[ld]['’ʼ]/i.test(token)) return ELIDED;
  if (!/^\p{Lu}/u.test(token)) return 0;
  return /^[^'’ʼ]*\p{Ll}|^.['’ʼ].*\p{Ll}/u.test(token) ? CAPITALISED : ALL_CAPITALS;
}

/**
 * Finds the form of a stretch of text without making a string of it, which is several times faster than a Map.
 * Tokens are told apart by length and 64 bits of hash: among a million distinct ones, the odds that any two are
 * taken for one are 1 in 40 million.
 */
export class Lexicon {
  readonly forms: Form[] = RESERVED.map((dropped) => ({ spelling: '', dropped }));
  readonly #bySpelling = new Map<string, number>();
  readonly #dotless = new Map<number, string>();
  readonly #minLength: number;
  #slots = new Int32Array(64 * SLOT);
  #used = 0;

  constructor(minLength: number) {
    this.#minLength = minLength;
  }

  /** The form of a spelling that no rule may change or drop: a phrase, or a token of the user's. */
  verbatim(spelling: string): number {
    return this.#bySpelling.get(spelling) ?? this.#add(detached(spelling), undefined);
  }

  /** The form of a spelling, which is dropped if it is no word. */
  formOfSpelling(spelling: string): number {
    return this.#bySpelling.get(spelling) ?? this.#add(spelling, nonWordReason(spelling, this.#minLength));
  }

  find(spelling: string): number | undefined {
    return this.#bySpelling.get(spelling);
  }

  /** How Turkish would spell a token that has CAPITAL_I. */
  dotlessSpelling(token: number): string | undefined {
    return this.#dotless.get(token & (FORM_BITS | CASE_BITS));
  }

  /** The form of a stretch of text, with the bits for its case. */
  formOf(text: string, start: number, end: number): number {
    let hash = 0;
    let check = 0;
    for (let i = start; i < end; i++) {
      const unit = text.charCodeAt(i);
      hash = hashUnit(hash, unit);
      check = checkUnit(check, unit);
    }
    return this.formOfHashed(text, start, end, hash, check);
  }

  formOfHashed(text: string, start: number, end: number, hash: number, check: number): number {
    const slots = this.#slots;
    const mask = slots.length - SLOT;
    let slot = hash & mask;
    for (; slots[slot + 2] !== 0; slot = (slot + SLOT) & mask) {
      if (slots[slot] === hash && slots[slot + 1] === check && slots[slot + 2] === end - start)
        return slots[slot + 3];
    }
    return this.#insert(text.slice(start, end), hash, check, slot);
  }

  #insert(token: string, hash: number, check: number, slot: number): number {
    // Decomposed letters take up to three units each.
    if (token.length > 3 * MAX_WORD_LENGTH) return OVERLONG;
    const written = detached(token);
    const spelling = spell(written);
    let form = this.formOfSpelling(spelling) | (spelling === written ? 0 : caseBits(written));
    if (written.includes('I')) {
      this.#dotless.set(form, spell(written.normalize().replaceAll('I', 'ı')));
      form |= CAPITAL_I;
    }
    const slots = this.#slots;
    slots[slot] = hash;
    slots[slot + 1] = check;
    slots[slot + 2] = token.length;
    slots[slot + 3] = form;
    if (++this.#used * 2 * SLOT > slots.length) this.#grow();
    return form;
  }

  #add(spelling: string, dropped: DropReason | undefined): number {
    if (this.forms.length === MAX_FORMS) {
      throw new WebtopicsError(
        'too-large',
        `The texts hold over ${MAX_FORMS} distinct tokens. Remove ids and encoded data from them.`,
      );
    }
    this.#bySpelling.set(spelling, this.forms.length);
    return this.forms.push({ spelling, dropped }) - 1;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = (this.#slots = new Int32Array(2 * old.length));
    const mask = slots.length - SLOT;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 2] !== 0) slot = (slot + SLOT) & mask;
      for (let i = 0; i < SLOT; i++) slots[slot + i] = old[from + i];
    }
  }
}
