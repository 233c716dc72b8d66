import { WebtopicsError } from '../../core/errors.ts';
import { option, say } from '../../core/messages.ts';
import { type OptionsOf, type OptionTable, SWITCH, TEXTS, WORDS } from '../../core/options.ts';

/** What report.html holds beyond its defaults. A project keeps them. */
export const REPORT_OPTIONS = {
  reportColumns: {
    type: TEXTS,
    help: 'Columns that the report shows in full: beside each excerpt, and in its charts',
    defaultText: 'none',
    label: 'Columns to show in full',
  },
  excerpts: {
    type: SWITCH,
    help: 'Whether the report holds excerpts of the texts',
    offHelp: 'Leaves the excerpts of the texts out of the report',
    default: true,
    label: 'Include excerpts of the texts',
  },
  showRemovedWords: {
    type: SWITCH,
    help: 'Leaves your own stop words readable in the report',
    default: false,
    label: 'Show the words that you removed',
  },
  readableWords: {
    type: WORDS,
    help: 'Those of your own stop words that stay readable in the report, while the others are covered',
    defaultText: 'none',
    label: 'Removed words that stay readable',
  },
} satisfies OptionTable;

/** What report.html holds of the user's data. */
export type ReportOptions = OptionsOf<typeof REPORT_OPTIONS>;

/** The names in `reportColumns`, which must be among `columns`. An entry that is none of them may be a list with commas. */
export function chosenColumns(columns: readonly string[], { reportColumns = [] }: ReportOptions): string[] {
  const names = [reportColumns]
    .flat()
    .flatMap((entry) => (columns.includes(entry) ? entry : entry.split(/[,，、]/).map((name) => name.trim())))
    .filter(Boolean);
  const unknown = names.find((name) => !columns.includes(name));
  if (unknown === undefined) return [...new Set(names)];
  throw new WebtopicsError(
    'invalid-option',
    say`${option('reportColumns')} names "${unknown}", which is not a column beside the text. There are ${columns.join(', ') || 'none'}.`,
  );
}
