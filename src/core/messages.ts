// Errors and notes name options as data, since each reader knows an option by another name: a programmer as `maxPasses`,
// a user of the command as --max-passes, and a user of the workbench as the field "Most passes".

/** An option named in a message, perhaps with the value that the message speaks of. */
export interface OptionMention {
  readonly option: string;
  readonly value?: string | number | boolean;
}

/** Text and options, in reading order. */
export type Message = readonly (string | OptionMention)[];

/** A front end's name for an option; undefined if its user cannot set that option. */
export type OptionSpeller = (mention: OptionMention) => string | undefined;

export function option(name: string, value?: OptionMention['value']): OptionMention {
  return { option: name, value };
}

/**
 * A message from a template: say`The rows differ. Set ${option('delimiter')}, or use ${option('format', 'lines')}.`
 * Give advice about an option a sentence of its own, which is left out for a reader who lacks that option.
 */
export function say(
  texts: TemplateStringsArray,
  ...values: (string | number | OptionMention | Message)[]
): Message {
  return texts.flatMap((text, i) => {
    const value = values[i] ?? [];
    return [...text.split(/(?<=\.)(?= )/), ...(typeof value === 'number' ? [String(value)] : [value].flat())];
  });
}

function spellAsCode({ option: name, value }: OptionMention): string {
  return value === undefined ? name : `${name}: ${typeof value === 'string' ? `'${value}'` : value}`;
}

/**
 * An error's `parts` or a note as text, with options under the names that `spell` gives them. A sentence of advice is left out
 * if `spell` has no name for its option. The first sentence states the cause, and is always kept.
 *
 * @example
 * const error = await fitLda(corpus, { topics: 0 }).catch((thrown) => thrown);
 * console.log(wordMessage(error.parts, ({ option }) => `the field "${option}"`));
 */
export function wordMessage(message: Message | string, spell: OptionSpeller = spellAsCode): string {
  const sentences = [{ text: '', isKept: true }];
  for (const part of [message].flat()) {
    const startsSentence =
      typeof part === 'string' && part.startsWith(' ') && sentences.at(-1)!.text.endsWith('.');
    if (startsSentence) sentences.push({ text: '', isKept: true });
    const sentence = sentences.at(-1)!;
    const spelt = typeof part === 'string' ? part : spell(part);
    sentence.text += spelt ?? spellAsCode(part as OptionMention);
    if (spelt === undefined && sentences.length > 1) sentence.isKept = false;
  }
  return sentences.map(({ text, isKept }) => (isKept ? text : '')).join('');
}
