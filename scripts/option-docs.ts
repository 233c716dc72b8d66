// Makes the manual's tables of options from the library's. `npm run docs` writes them, and a test keeps them current.
import { EFFECTS_OPTIONS } from '../src/analysis/effects/options.ts';
import { describeDefault, type OptionTable } from '../src/core/options.ts';
import { READ_OPTIONS } from '../src/formats/read/options.ts';
import { REPORT_OPTIONS } from '../src/formats/write/report-options.ts';
import { describeOwners, FIT_OPTIONS } from '../src/models/fit-options.ts';
import { TEXT_OPTIONS } from '../src/text/options.ts';

/** Each page has the table between its two markers. */
export const PAGES: Record<string, OptionTable> = {
  'docs/library.md': FIT_OPTIONS,
  'docs/text.md': TEXT_OPTIONS,
  'docs/effects.md': EFFECTS_OPTIONS,
  'docs/input.md': READ_OPTIONS,
  'docs/report.md': REPORT_OPTIONS,
};

const START = '<!-- Made by `npm run docs` from the options in src/. -->';
const END = '<!-- End of the options. -->';

function tableOf(options: OptionTable): string {
  const rows = Object.entries(options).map(([name, option]) => {
    const { help, type, appliesTo } = option as typeof option & { appliesTo?: string };
    const owners = appliesTo ?? (options === FIT_OPTIONS ? describeOwners(name) : '');
    const meaning = [help, type.choices && `: ${type.choices.join(', ')}`, owners && `. For ${owners}`];
    return `| \`${name}\` | ${describeDefault(option)} | ${meaning.filter(Boolean).join('')} |`;
  });
  return ['| Option | Default | Meaning |', '| --- | --- | --- |', ...rows].join('\n');
}

/** A page's text with its table made afresh. */
export function withOptions(page: string, text: string): string {
  const [start, end] = [text.indexOf(START), text.indexOf(END)];
  if (start < 0 || end < start) throw new Error(`${page} lacks the markers of its options.`);
  return `${text.slice(0, start)}${START}\n\n${tableOf(PAGES[page])}\n\n${text.slice(end)}`;
}
