import { stemmer as stem } from '@orama/stemmers/armenian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'hy', stem } as LanguagePack;
