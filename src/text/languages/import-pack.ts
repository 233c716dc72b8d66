import type { LanguagePack, PackSource } from './pack.ts';

export const importPack: PackSource = async (language) =>
  ((await import(`./packs/${language}.ts`)) as { default: LanguagePack }).default;
