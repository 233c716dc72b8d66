import { stemmer as stem } from '@orama/stemmers/hungarian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'hu', stem } as LanguagePack;
