import { stem } from 'porter2';
import type { LanguagePack } from '../pack.ts';

export default { language: 'en', stem } as LanguagePack;
