import { stemmer as stem } from '@orama/stemmers/lithuanian';
import type { LanguagePack } from '../pack.ts';

export default { language: 'lt', stem } as LanguagePack;
