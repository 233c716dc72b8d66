import { stemmer as stem } from '@orama/stemmers/portuguese';
import type { LanguagePack } from '../pack.ts';

export default { language: 'pt', stem } as LanguagePack;
