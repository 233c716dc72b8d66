import { stemmer as stem } from '@orama/stemmers/swedish';
import type { LanguagePack } from '../pack.ts';

export default { language: 'sv', stem } as LanguagePack;
