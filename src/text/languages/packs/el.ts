import { stemmer as stem } from '@orama/stemmers/greek';
import type { LanguagePack } from '../pack.ts';

export default { language: 'el', stem } as LanguagePack;
