import { stemmer as stem } from '@orama/stemmers/ukrainian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'uk', stem } as LanguagePack;
