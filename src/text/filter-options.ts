// Apart from options.ts, since corpusFromTokens is in the download of every page.
import { integer, number, type OptionsOf, type OptionTable, WORDS } from '../core/options.ts';

/** Which words a corpus keeps. `buildCorpus` chooses the limits that are left out; tokens get none. */
export const FILTER_OPTIONS = {
  stopWords: {
    type: WORDS,
    help: 'More words or phrases to remove. With `stem`, their inflections go too',
    label: 'Words to remove',
    placeholder: 'With commas between them',
  },
  minDocuments: {
    type: integer(1),
    help: 'Removes words that are in fewer documents',
    defaultText: 'chosen from the corpus',
    label: 'Fewest documents a word must be in',
  },
  maxDocumentShare: {
    type: number(0, 1),
    help: 'Removes words that are in a larger share of the documents, from 0 to 1',
    defaultText: 'chosen from the corpus',
    label: 'Largest share of documents a word may be in',
    placeholder: '0 to 1',
  },
  maxWords: { type: integer(1), help: 'The largest vocabulary; the commonest words stay' },
} satisfies OptionTable;

/** Which tokens `corpusFromTokens` and `corpusFromSentences` leave out. By default, none. */
export type FilterOptions = OptionsOf<typeof FILTER_OPTIONS>;
