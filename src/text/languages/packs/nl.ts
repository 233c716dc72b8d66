import { stemmer as stem } from '@orama/stemmers/dutch';
import type { LanguagePack } from '../pack.ts';

export default { language: 'nl', stem } as LanguagePack;
