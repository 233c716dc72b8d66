import * as published from 'stopword';
import { spell } from '../spelling.ts';
import { ADDED } from './added-stop-words.ts';
import { chineseStopWords } from './chinese.ts';

/** Words of substance that the published lists hold. */
const RESTORED: Readonly<Record<string, string>> = {
  de: 'beispiel ende ernst gott mann mensch menschen mittel ordnung recht rechte rechten sache schlecht suche startseite uhr dank ehrlich',
  ko: '아이 시간 시각 전자 기준 형식 타인 소인',
};

const PUBLISHED: Readonly<Record<string, readonly string[]>> = {
  af: published.afr,
  ar: published.ara,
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
  he: published.heb,
  hi: published.hin,
  hr: published.hrv,
  hu: published.hun,
  hy: published.hye,
  id: published.ind,
  it: published.ita,
  ja: published.jpn,
  ko: published.kor,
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

/** The stop words of a known language other than English, spelt as tokens are. */
export function stopListOf(language: string): string[] {
  if (language === 'zh') return chineseStopWords();
  const restored = new Set(RESTORED[language]?.split(' '));
  const words = [...(PUBLISHED[language] ?? []), ...(ADDED[language]?.split(/\s+/) ?? [])];
  const single = words.filter((word) => /^[\p{L}\p{M}'\u200c]+$/u.test(word));
  return [...new Set(single.map(spell))].filter((word) => !restored.has(word));
}
