import { stemmer as stem } from '@orama/stemmers/romanian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'ro', stem } as LanguagePack;
