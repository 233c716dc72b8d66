import { stemmer as stem } from '@orama/stemmers/italian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'it', stem } as LanguagePack;
