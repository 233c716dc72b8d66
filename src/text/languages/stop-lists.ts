import * as published from 'stopword';
import { spell } from '../spelling.ts';
import { chineseStopWords } from './chinese.ts';

/** Function words that the published lists lack. */
const ADDED: Readonly<Record<string, string>> = {
  es: `es son era eran fue fueron ser sido siendo sea sean será serán sería soy eres somos está están estaba estaban estar
    estoy estamos ha han he has hemos hay había habían haber habrá haya tiene tienen tengo tenemos tenía tener hace hacen
    hacer hizo puede pueden puedo podemos podría debe deben va van voy vamos dijo dice este esta esto estos estas esa esos
    esas aquel aquella aquello ellos ellas ello yo usted ustedes nosotros nosotras vosotros les os mis tu tus nuestro
    nuestra nuestros nuestras unos unas otra otros otras todo toda todos todas algo alguien algún alguno alguna algunos
    algunas nada nadie ningún ninguna cada mismo misma mismos mucho mucha muchos muchas tan tanto menos ante bajo entre
    hacia según tras mediante si sino aunque pues mientras así aquí ahí allí ahora antes después luego entonces siempre
    nunca aún solo sólo además bien cómo cuál cuales cuándo dónde quién quienes cuyo dos vez`,
  fr: `plus moins très trop tout tous toute toutes comme si aussi donc alors ainsi car ni or dont quand lors depuis entre
    vers chez sous contre avant après pendant selon parce puis encore déjà toujours jamais bien peu beaucoup ça là non oui
    rien elles celui celle ceux celles autre autres chaque quelque quelques plusieurs mêmes quoi comment pourquoi fait
    font peut peuvent doit faut va vont dit deux`,
  pt: `é são era eram foi foram ser sido sendo seja será seria sou somos está estão estava estavam estar estou estamos tem
    têm tinha tinham ter tenho temos teve há havia vai vão vou pode podem deve fazer faz fez disse todo toda todos todas
    tudo nada algo algum alguma alguns algumas outro outra outros outras cada mesma muita muitas tão menos sobre sob após
    desde contra porque pois onde assim aqui ali lá agora antes então ainda sempre nunca apenas bem sim pra neste nesta
    nesse nessa deste desta desse dessa uns umas dois`,
  it: `essere avere fare fatto stato può possono deve molto molti poco tanto tutta tutte ogni altro altra altri altre stesso
    già ancora sempre mai poi ora qui così solo quindi però oppure quando mentre dopo prima senza fra verso me te sé ce
    ciò quel quali due`,
  nl: `wordt worden werden geworden zullen zouden kunt konden moeten mag gaat gaan komt had hadden hebt jij jullie jouw onze
    hen welke waar wanneer waarom alle elke ander erg heel even weer nooit echt tussen onder sinds tijdens volgens want
    echter toen twee`,
  ru: `эта эти этих этим этими та те тех той который которая которое которые которого которой которых котором которым свой
    своя свое свои своей своих своего наш наша наши ваш мои моей нам нами ими нему были было будут буду является также
    очень просто однако поэтому пока здесь сейчас весь вся всем всей каждый любой кроме около среди из-за либо могут`,
  ja: `です ます でし まし ました でした ません ませ ください くださ ござい ございます あります ありま いました います なります して した しま します しました
    され される された られ られた てい ている ていた てる という といい ていう ような ように ところ ちょっと とても すごく かなり やはり やっぱり けど けれど
    だけ しか くらい ぐらい ばかり あの どの こんな そんな あんな どんな あれ どれ そこ どこ なに なぜ どう そう こう もう まだ だから なので ですが
    だった だろう でしょう である であり なかった できた できない わけ はず 私 僕 俺 彼 彼女 我々 自分 何 事 物 為 方 時 的 等 中 上 下 前 後 年 月 日 思 思い 思う 言 言う 行 見 出 来`,
  ko: `그 이 저 것 수 등 및 더 또 안 못 잘 한 할 된 될 때 중 내 제 난 것은 것이 것을 것도 것으로 나는 내가 나의 저는 제가 그는 그가 그의 그녀 이는 이를
    있다 있는 있고 있어 있을 있어요 있었다 있습니다 없다 없는 없이 없습니다 하다 하는 하고 하며 해서 했다 한다 합니다 했습니다 되다 되는 된다 됐다 되었다 됩니다
    이다 입니다 같은 같아요 않다 않는 않은 않고 대한 대해 위한 위해 통해 따른 너무 정말 진짜 매우 아주 많이 많은 가장 모든 그런 그냥 다시 이제 지난`,
  th: `ครับ ค่ะ คะ นะ จ้า ผม ฉัน คุณ เธอ มัน พวก ท่าน คน ได้รับ สามารถ ควร กำลัง เพียง แค่ เท่านั้น อื่น ใด ไหน ใคร ทำไม อย่างไร นี่ นั่น ทั้งหมด สำหรับ เกี่ยว ณ`,
};

/** Words of substance that the published lists hold. */
const RESTORED: Readonly<Record<string, string>> = {
  de: 'beispiel ende ernst gott mann mensch menschen mittel ordnung recht rechte rechten sache schlecht suche startseite uhr dank ehrlich',
  ko: '시간 시각 전자 기준 형식 타인 소인',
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
  const words = [...PUBLISHED[language], ...(ADDED[language]?.split(/\s+/) ?? [])];
  const single = words.filter((word) => /^[\p{L}\p{M}'\u200c]+$/u.test(word));
  return [...new Set(single.map(spell))].filter((word) => !restored.has(word));
}
