import { stemmer as stem } from '@orama/stemmers/russian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'ru', stem } as LanguagePack;
