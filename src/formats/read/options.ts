import {
  choice,
  custom,
  integer,
  type Option,
  type OptionsOf,
  SIGNAL,
  SWITCH,
  TEXT,
  TEXTS,
  WORDS,
} from '../../core/options.ts';
import { INPUT_FORMATS, type InputFile } from './types.ts';

export interface ReadOption extends Option {
  /** The only kind of input that can use it. With another kind it is refused. */
  readonly appliesTo?: 'tables' | 'texts' | 'files of counts';
}

export const FILE = custom<InputFile>(
  'file',
  'a File, or what fileFrom(name, content) makes',
  (file) => typeof file?.name === 'string' && typeof file.stream === 'function',
);

/** In `valueLabels`, '' stands for an option that is left out. */
export const READ_OPTIONS = {
  format: {
    type: choice(INPUT_FORMATS),
    help: 'How the files are read',
    defaultText: 'detected',
    label: 'Format',
    valueLabels: {
      '': 'Detect it',
      ...Object.fromEntries(INPUT_FORMATS.map((format) => [format, format.toUpperCase()])),
      files: 'A document in each file',
      lines: 'A document on each line',
      bibtex: 'BibTeX',
      wos: 'Web of Science, tagged',
      nexis: 'Nexis',
      subtitles: 'Subtitles',
      whatsapp: 'WhatsApp',
      eml: 'Mail, a message in each file',
      mbox: 'Mail, a mailbox',
      mm: 'Matrix Market',
    },
  },
  encoding: {
    type: TEXT,
    help: 'The encoding of every file without a byte-order mark, such as windows-1252 or gb18030',
    defaultText: 'utf-8',
    label: 'Encoding',
    valueLabels: {
      '': 'UTF-8',
      'windows-1252': 'Western (Windows-1252)',
      'windows-1250': 'Central European (Windows-1250)',
      'windows-1251': 'Cyrillic (Windows-1251)',
      'windows-1253': 'Greek (Windows-1253)',
      'windows-1254': 'Turkish (Windows-1254)',
      'windows-1255': 'Hebrew (Windows-1255)',
      'windows-1256': 'Arabic (Windows-1256)',
      'windows-874': 'Thai (Windows-874)',
      gb18030: 'Simplified Chinese (GB18030)',
      big5: 'Traditional Chinese (Big5)',
      shift_jis: 'Japanese (Shift JIS)',
      'euc-kr': 'Korean (EUC-KR)',
      macintosh: 'Western (Mac)',
      'utf-16le': 'UTF-16',
    },
  },
  header: {
    type: SWITCH,
    help: 'Whether a CSV file or worksheet has a row of column names',
    defaultText: 'detected',
    offHelp: 'Reads the first row as data',
    label: 'Header row',
    valueLabels: { '': 'Detect it', true: 'Yes', false: 'No' },
  },
  headerRows: {
    type: integer(1, 20),
    help: 'How many rows the header has',
    defaultText: 'detected',
    label: 'Rows in the header',
    placeholder: 'detected',
  },
  range: {
    type: custom<string>('text', 'two line numbers such as 5-120, or 5- for all from line 5', (text) => {
      const [, first, last] = /^([1-9]\d*)[-–:]([1-9]\d*)?$/.exec(TEXT.accepts(text) ? text : '') ?? [];
      return Number(first) <= Number(last ?? first);
    }),
    help: 'The lines of a CSV file or worksheet that hold the table, header included, such as "5-120" or "5-". None of them is then taken for a title, a total or a footnote',
    defaultText: 'detected',
    label: 'Lines of the table',
    placeholder: '5-120',
  },
  delimiter: {
    type: custom<string>(
      'text',
      'one character, or "tab"',
      (text) => TEXT.accepts(text) && /^([^"\r\n]|\\t|tab)$/.test(text),
    ),
    help: 'The character between the cells of a CSV file, or "tab"',
    defaultText: 'detected',
    label: 'Delimiter',
    placeholder: 'detected',
  },
  quote: {
    type: choice(['double', 'single', 'backslash', 'none']),
    help: 'The quotes around the cells of a CSV file, where backslash means double quotes with \\" for one inside',
    defaultText: 'detected',
    label: 'Quotes',
    valueLabels: {
      '': 'Detect them',
      double: 'Double (")',
      single: "Single (')",
      backslash: 'Double, with \\" inside',
      none: 'None',
    },
  },
  sheet: {
    type: TEXTS,
    help: 'The worksheet to read. Several are read as one, and "*" stands for all that are alike',
    defaultText: 'the visible one with the most in it',
    label: 'Worksheet',
    placeholder: 'detected',
  },
  jsonPath: {
    type: TEXT,
    help: 'The list in a JSON file that holds the documents, such as "data.paragraphs", or "." for the outermost records',
    defaultText: 'the one with the text',
    label: 'List in the JSON',
    placeholder: 'detected',
  },
  idColumn: {
    type: TEXT,
    appliesTo: 'tables',
    help: 'The column that identifies a row',
    defaultText: "the column named id, else the row's position from 1",
    label: 'Id column',
    placeholder: 'detected',
  },
  textColumn: {
    type: TEXTS,
    appliesTo: 'tables',
    help: 'The column of text, by its name or its number from 1. Several are joined',
    defaultText: 'the column named text, else the one with the most prose',
    label: 'Text column',
    placeholder: 'detected',
  },
  usualColumns: {
    type: { ...WORDS, entry: 'code' },
    help: 'Without `textColumn`, the columns to take if the table has them all: those that a model was fitted on',
  },
  vocabulary: {
    type: FILE,
    appliesTo: 'files of counts',
    flag: 'vocab',
    help: 'The words of a file of counts, one a line',
    defaultText: 'found beside the counts by its name',
  },
  namePattern: {
    type: TEXT,
    appliesTo: 'texts',
    help: 'Reads columns from the names of the files, such as "{country}_{session}_{year}"',
    label: 'Columns in file names',
    placeholder: '{country}_{year}',
  },
  metadata: {
    type: FILE,
    help: 'A table whose columns are joined to the texts; for counts, one with a row for each document, in their order',
    label: 'Table to join',
  },
  joinOn: {
    type: TEXTS,
    appliesTo: 'texts',
    help: 'The columns by which `metadata` is joined, such as "country,year". Write "country=iso" where the table has another name, or give its column of file names',
    defaultText: 'a column of file names, else the columns that both have',
    label: 'Join on',
    placeholder: 'detected',
  },
  where: {
    type: TEXTS,
    appliesTo: 'texts',
    help: 'Reads only the texts that meet every condition, such as "year>=1945" or "party=Whig,Federalist"',
    label: 'Only texts where',
    placeholder: 'year>=1945',
  },
  open: {
    type: custom<(name: string) => InputFile | undefined | Promise<InputFile | undefined>>(
      'code',
      'a function',
      (f) => typeof f === 'function',
    ),
    help: 'Opens a file beside the given ones by its name, to find a vocabulary',
  },
  signal: SIGNAL,
} satisfies Record<string, ReadOption>;

/** How `readInput` reads files. What is left out is worked out from the files. */
export type ReadOptions = OptionsOf<typeof READ_OPTIONS>;
