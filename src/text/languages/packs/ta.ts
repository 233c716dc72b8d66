import { stemmer as stem } from '@orama/stemmers/tamil';
import type { LanguagePack } from '../pack.ts';

export default { language: 'ta', stem } as LanguagePack;
