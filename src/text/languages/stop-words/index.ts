import * as published from 'stopword';
import { fold, spell } from '../../spelling.ts';
import { hi, ko, th, vi } from './asian.ts';
import { type Changes, wordsOf } from './changes.ts';
import { chineseStopWords } from './chinese.ts';
import { de, es, fr, it, pt, ro, ru } from './european.ts';
import { OTHERS } from './others.ts';
import { ar, he } from './semitic.ts';
import { tr } from './turkish.ts';

const CHANGES: Readonly<Record<string, Changes>> = {
  ...OTHERS,
  ar,
  de,
  es,
  fr,
  he,
  hi,
  it,
  ko,
  pt,
  ro,
  ru,
  th,
  tr,
  vi,
};

const PUBLISHED: Readonly<Record<string, readonly string[]>> = {
  af: published.afr,
  bg: published.bul,
  bn: published.ben,
  ca: published.cat,
  cs: published.ces,
  da: published.dan,
  de: published.deu,
  el: published.ell,
  eo: published.epo,
  es: published.spa,
  et: published.est,
  eu: published.eus,
  fa: published.fas,
  fi: published.fin,
  fr: published.fra,
  ga: published.gle,
  gl: published.glg,
  gu: published.guj,
  ha: published.hau,
  hi: published.hin,
  hr: published.hrv,
  hu: published.hun,
  hy: published.hye,
  id: published.ind,
  it: published.ita,
  ja: published.jpn,
  ku: published.kur,
  la: published.lat,
  lt: published.lit,
  lv: published.lav,
  mr: published.mar,
  ms: published.msa,
  my: published.mya,
  nl: published.nld,
  no: published.nob,
  pa: published.panGu,
  pl: published.pol,
  pt: published.por,
  ro: published.ron,
  ru: published.rus,
  sk: published.slk,
  sl: published.slv,
  so: published.som,
  st: published.sot,
  sv: published.swe,
  sw: published.swa,
  th: published.tha,
  tl: published.tgl,
  tr: published.tur,
  uk: published.ukr,
  ur: published.urd,
  vi: published.vie,
  yo: published.yor,
  zu: published.zul,
};

const withoutAccents = (word: string) => word.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('ı', 'i');

/** The other ways in which people type a language's words. */
const RESPELLINGS: Readonly<Record<string, readonly ((word: string) => string)[]>> = {
  ar: [
    (word) => word.replace(/[أإآ]/g, 'ا'),
    (word) => word.replace(/[يى]$/, (last) => (last === 'ي' ? 'ى' : 'ي')),
  ],
  de: [(word) => word.normalize('NFD').replaceAll('\u0308', 'e')],
  fa: [(word) => word.replace(/ی$/, 'ى')],
  hi: [(word) => word.replaceAll('\u093c', ''), (word) => word.replaceAll('ँ', 'ं')],
  ro: [withoutAccents],
  tr: [withoutAccents],
};

/** The stop words of a known language other than English, spelt as tokens are. */
export function stopListOf(language: string): string[] {
  if (language === 'zh') return chineseStopWords();
  const { add, remove } = CHANGES[language] ?? {};
  const single = (PUBLISHED[language] ?? []).filter((word) => /^[\p{L}\p{M}'\u200c]+$/u.test(word));
  const removed = new Set(wordsOf(remove).map(spell).map(fold));
  const isKept = (word: string) => !removed.has(fold(word));
  let words = [...single, ...wordsOf(add)].map(spell).filter(isKept);
  for (const respell of RESPELLINGS[language] ?? []) words = [...words, ...words.map(respell).map(spell)];
  return [...new Set(words)].filter(isKept);
}
