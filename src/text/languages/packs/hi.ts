import { stemmer as stem } from '@orama/stemmers/indian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'hi', stem } as LanguagePack;
