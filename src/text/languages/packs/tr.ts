import { stemmer as stem } from '@orama/stemmers/turkish';
import type { LanguagePack } from '../pack.ts';

export default { language: 'tr', stem } as LanguagePack;
