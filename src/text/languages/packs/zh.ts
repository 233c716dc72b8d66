import type { LanguagePack } from '../pack.ts';
import { simplify } from '../simplify.ts';

export default {
  language: 'zh',
  simplify,
  loadCutter: async () => (await import('../jieba.ts')).loadJieba(),
} as LanguagePack;
