import { stemmer as stem } from '@orama/stemmers/indonesian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'id', stem } as LanguagePack;
