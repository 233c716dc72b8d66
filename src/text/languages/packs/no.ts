import { stemmer as stem } from '@orama/stemmers/norwegian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'no', stem } as LanguagePack;
