// A token is one number: its form in the low bits, and above them how it was written.

export const FORM_BITS = (1 << 24) - 1;

/** Two bits for the token's letter case. Lower case, and scripts without case, have neither. */
export const CASE_BITS = 3 << 24;
export const CAPITALISED = 1 << 24;
export const ALL_CAPITALS = 2 << 24;
/** Written after an elided article or preposition, as in l'été, whatever its case. */
export const ELIDED = 3 << 24;

/** It has a capital I, which in Turkish is the capital of ı. */
export const CAPITAL_I = 1 << 26;

/** Three bits for what ties the token to the one before it, if anything does. */
export const TIE_BITS = 7 << 27;
export const HYPHEN = 1 << 27;
export const AMPERSAND = 2 << 27;
/** The double stroke inside a Hebrew acronym. */
export const GERSHAYIM = 3 << 27;
/** A hyphen at the end of a line. */
export const LINE_BREAK = 4 << 27;
/** A hyphen and a space, which is what remains of a line break once lines are run together. */
export const LOOSE_HYPHEN = 5 << 27;

/** It begins a sentence or follows punctuation, which no phrase crosses. */
export const AFTER_BREAK = 1 << 30;
