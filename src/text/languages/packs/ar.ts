import { stemmer as stem } from '@orama/stemmers/arabic';
import type { LanguagePack } from '../pack.ts';

export default { language: 'ar', stem } as LanguagePack;
