// Apart from schema.ts, so that the public types do not import valibot's.

/** A project's large parts, each with the start of its members' names. */
export const PART_PREFIXES = { texts: 'texts/', corpus: 'corpus/', model: 'model.' } as const;
export type PartKind = keyof typeof PART_PREFIXES;
export const PART_KINDS = Object.keys(PART_PREFIXES) as PartKind[];
