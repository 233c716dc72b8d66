import { stemmer as stem } from '@orama/stemmers/german';
import type { LanguagePack } from '../pack.ts';

export default { language: 'de', stem } as LanguagePack;
