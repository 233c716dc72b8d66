import { type Command, Option } from 'commander';
import type { InputFiles } from './input-files.ts';
import { FITTING, type OptionSpec, type OptionTable, READING, TEXT } from './option-tables.ts';

function flagOf(name: string, spec?: OptionSpec): string {
  return spec?.flag ?? name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function addOptions(command: Command, ...tables: OptionTable[]): Command {
  for (const { heading, options } of tables) {
    for (const [name, spec] of Object.entries(options)) {
      const flag = flagOf(name, spec);
      const add = (option: Option) => command.addOption(option.helpGroup(heading));
      if (spec.negated !== true) {
        const option = new Option(`--${flag} ${spec.takes ?? ''}`.trim(), spec.help);
        add(
          spec.repeats ? option.argParser((text, earlier?: string[]) => [...(earlier ?? []), text]) : option,
        );
      }
      if (spec.negated) add(new Option(`--no-${flag}`, spec.negated === true ? spec.help : 'the opposite'));
    }
  }
  return command;
}

/** The options of a table that the user gave, by the library's names. The library checks the values. */
export async function givenOptions<Options>(
  command: Command,
  table: OptionTable,
  inputs: InputFiles,
): Promise<Options> {
  const given: Record<string, unknown> = {};
  for (const [name, spec] of Object.entries(table.options)) {
    const key = spec.flag ?? name;
    if (command.getOptionValueSource(key) !== 'cli') continue;
    const raw: string | string[] | boolean = command.getOptionValue(key);
    const reading = { flag: `--${flagOf(name, spec)}`, inputs, encoding: command.getOptionValue('encoding') };
    const parsed: unknown[] = [];
    for (const text of [raw].flat()) {
      parsed.push(typeof text === 'string' && spec.parse ? await spec.parse(text, reading) : text);
    }
    given[name] = spec.repeats ? parsed.flat() : parsed[0];
  }
  return given as Options;
}

/** A message of the library's, with its options spelt as flags. */
export function withFlags(message: string): string {
  const specs: Record<string, OptionSpec> = { ...READING.options, ...TEXT.options, ...FITTING.options };
  const foreign = /^A fit of (\w+) has no option "(\w+)"/.exec(message);
  if (foreign)
    return `--${flagOf(foreign[2])} does not apply to ${foreign[1]}. Leave it out, or give another --model.`;
  // A name of one word is also plain English, so it counts only as the subject of a complaint.
  return message
    .replace(/turn (\w+) off/, (_, name) => `give --no-${flagOf(name)}`)
    .replace(
      /(?<=^|^With \w+, |^The length of )\w+(?= must be )|(?<![\w"/.-])[a-z]+[A-Z]\w+\b(?!\.\w)/g,
      (name) =>
        Object.hasOwn(specs, name) || ['topics', 'seeds'].includes(name)
          ? `--${flagOf(name, specs[name])}`
          : name,
    );
}
