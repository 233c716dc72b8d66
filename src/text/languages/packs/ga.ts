import { stemmer as stem } from '@orama/stemmers/irish';
import type { LanguagePack } from '../pack.ts';

export default { language: 'ga', stem } as LanguagePack;
