import { stemmer as stem } from '@orama/stemmers/french';
import type { LanguagePack } from '../pack.ts';

export default { language: 'fr', stem } as LanguagePack;
