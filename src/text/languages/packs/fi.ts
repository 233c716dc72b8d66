import { stemmer as stem } from '@orama/stemmers/finnish';
import type { LanguagePack } from '../pack.ts';

export default { language: 'fi', stem } as LanguagePack;
