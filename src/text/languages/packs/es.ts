import { stemmer as stem } from '@orama/stemmers/spanish';
import type { LanguagePack } from '../pack.ts';

export default { language: 'es', stem } as LanguagePack;
