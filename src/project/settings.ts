import * as v from 'valibot';
import type { Entry, OptionTable } from '../core/options.ts';
import { FIT_OPTIONS } from '../models/fit-options.ts';
import { SEED_WORDS } from '../models/seed-lists.ts';
import { TEXT_OPTIONS } from '../text/options.ts';
import type { Settings } from './data.ts';
import { METHOD_SETTING } from './method-setting.ts';

const strings = v.array(v.string());
const numberOrAuto = [v.number(), v.literal('auto')];

/** How each kind of value is stored. Ranges are not checked here: what a person typed is kept, even if a fit would refuse it. */
const SCHEMAS: Partial<Record<Entry, v.GenericSchema>> = {
  switch: v.boolean(),
  number: v.number(),
  'switch or number': v.union([v.boolean(), v.number()]),
  // JSON writes Infinity as null.
  'number or auto': v.union([
    ...numberOrAuto,
    v.pipe(
      v.null(),
      v.transform(() => Infinity),
    ),
  ]),
  prior: v.union([...numberOrAuto, v.array(v.number())]),
  text: v.string(),
  // A continued model's known phrases and boilerplate. The other values that only a program can give are never among the settings.
  code: v.array(v.union([v.string(), v.object({ shown: v.string(), words: strings })])),
  texts: v.union([v.string(), strings]),
  words: strings,
  'word lists': v.custom(SEED_WORDS.accepts),
};

function schemaOf(table: OptionTable) {
  const entries = Object.entries(table).flatMap(([name, { type }]) => {
    const schema = type.entry === 'choice' && type.choices ? v.picklist(type.choices) : SCHEMAS[type.entry];
    return schema ? [[name, v.optional(schema)] as const] : [];
  });
  return v.object(Object.fromEntries(entries));
}

/** Every option may be left out, so a project opens in a release that has more of them. */
export const SettingsSchema = v.object({
  text: schemaOf(TEXT_OPTIONS),
  fit: schemaOf({ ...FIT_OPTIONS, method: METHOD_SETTING }),
}) as v.GenericSchema as v.GenericSchema<Settings>;

/** Version 1 had the length of passages in a field of its own. */
export function settingsFromVersion1({
  text,
  fit,
}: {
  text: Record<string, unknown>;
  fit: unknown;
}): unknown {
  const { passageWords, ...others } = text;
  return { text: { ...others, passages: text.passages && (passageWords ?? true) }, fit };
}
