// Reads vectors and lists from an .RData file ("Serialization Formats" in R Internals): enough for stm's data.
import Bunzip from 'seek-bzip';

export interface RObject {
  /** A vector's elements, or a list's members. */
  readonly values: readonly (number | string | RObject)[];
  readonly attributes: ReadonlyMap<string, RObject>;
}

const TYPES = { logicals: 10, integers: 13, reals: 14, strings: 16, list: 19 };
const [END, REFERENCE] = [254, 255];
const HAS_ATTRIBUTES = 1 << 9;

/** The objects of a bzip2-compressed file of version 3, by name. */
export function readRData(compressed: Buffer): ReadonlyMap<string, RObject> {
  const bytes = Bunzip.decode(compressed);
  const symbols: string[] = [];
  let at = 0;
  const integer = () => bytes.readInt32BE((at += 4) - 4);
  const real = () => bytes.readDoubleBE((at += 8) - 8);
  const text = (length = integer()) => bytes.toString('utf8', at, (at += Math.max(length, 0)));
  const string = () => {
    integer();
    return text();
  };

  function symbol(): string {
    const flags = integer();
    if ((flags & 255) === REFERENCE) return symbols[(flags >> 8) - 1];
    symbols.push(string());
    return symbols.at(-1)!;
  }

  function namedObjects(): Map<string, RObject> {
    const found = new Map<string, RObject>();
    while ((integer() & 255) !== END) found.set(symbol(), object());
    return found;
  }

  function object(): RObject {
    const flags = integer();
    const element = ELEMENTS[flags & 255];
    if (!element) throw new Error(`R objects of type ${flags & 255} are not supported.`);
    const values = Array.from({ length: integer() }, () => element());
    return { values, attributes: flags & HAS_ATTRIBUTES ? namedObjects() : new Map() };
  }

  const ELEMENTS: Partial<Record<number, () => number | string | RObject>> = {
    [TYPES.logicals]: integer,
    [TYPES.integers]: integer,
    [TYPES.reals]: real,
    [TYPES.strings]: string,
    [TYPES.list]: object,
  };

  if (text(7) !== 'RDX3\nX\n') throw new Error('This is not an .RData file of version 3.');
  at += 12; // Three version numbers come before the name of the encoding.
  text();
  return namedObjects();
}

/** A column of a data frame, with a factor's codes replaced by its levels. */
export function column(frame: RObject, name: string): (string | number)[] {
  const { values, attributes } = frame.values[frame.attributes.get('names')!.values.indexOf(name)] as RObject;
  const levels = attributes.get('levels')?.values;
  return values.map((value) => (levels ? levels[Number(value) - 1] : value) as string | number);
}
