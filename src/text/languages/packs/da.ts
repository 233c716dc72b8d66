import { stemmer as stem } from '@orama/stemmers/danish';
import type { LanguagePack } from '../pack.ts';

export default { language: 'da', stem } as LanguagePack;
