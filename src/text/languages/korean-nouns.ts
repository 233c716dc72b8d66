// Many Korean nouns end in a syllable that is also a particle: 고양이 "cat" is not the city of 고양 with 이.
import type { Rules } from '../rules.ts';
import { eachItem, type Steps } from '../steps.ts';
import type { TokenStream } from '../token-stream.ts';
import { countForms } from '../vocabulary.ts';
import { endsInHangul, splitEnding } from './korean.ts';

/** Common nouns of that kind, model-written. The texts themselves show the others. */
const NOUNS = `
고양이 어린이 젊은이 늙은이 원숭이 호랑이 거북이 달팽이 올챙이 부엉이 지렁이 멍멍이 야옹이 곰팡이 지팡이 방망이 아지랑이 소용돌이 막둥이 쌍둥이 엉덩이
손잡이 목걸이 귀걸이 옷걸이 떡볶이 재떨이 길잡이 맞벌이 돈벌이 해돋이 책꽂이 높낮이 물놀이 불꽃놀이 윷놀이 글쓴이 지은이 옮긴이 살림살이
경기도 강원도 충청도 전라도 경상도 제주도 함경도 평안도 황해도 울릉도 강화도 거제도 여의도 연평도 백령도 한반도 만족도 인지도 선호도 신뢰도 지지도 중요도
난이도 해상도 완성도 정확도 의존도 기여도 가속도 충성도 집중도 이해도 참여도 활용도 투명도 위험도 오염도 혼잡도 신용도 친밀도 민감도 태권도
설계도 평면도 조감도 노선도 분포도 조직도 고속철도 상수도 하수도 횡단보도 금년도 전년도 내년도 학년도 회계연도 콜로라도
정치가 자산가 애호가 분석가 최고가 최저가 공시지가 대학가 번화가 무허가 재평가 저평가
고속도로 자동차도로 산책로 등산로 진입로 교차로 활주로 대학로 을지로 충무로 세종로 원자로 경수로 마이크로 매크로 메트로
국문과 영문과 소아과 역효과 온실효과 광고효과
국무회의 정상회의 대책회의 각료회의 화상회의 전체회의 본회의 전문의 전공의 부주의 무혐의 재논의
오타와 오키나와 가나가와 말레이 하와이 상하이 두바이 타이베이 디스플레이 스프레이 릴레이 한마을 새마을 시골마을 늦가을 초가을 김정은
남북한 최소한 최대한 무제한 나들이 집들이`;
/** Endings of many nouns: -ism, north and south province, a department, a system, a meeting. */
const NOUN_ENDING =
  /(?:[가-힣]{2}주의|[청라상경안해][남북]도|학과|[가-힣]{2}제도|[가-힣]{2}평가|[가-힣]{2}국가)$/;
/** These follow a noun, and hardly ever another particle. */
const AFTER_NOUN = /^(?:[을를가에들]|에서|에게|으로)$/;
/** These end so many other words that they come off only a stem which the texts show to take such endings. */
const DOUBTFUL = /^[만한할해돼된될]$/;
/** Typing errors aside: a word is whole if it has a particle of its own once for so many bare uses. */
const USES_PER_PROOF = 30;

/** The words that the stream's Korean tokens are forms of. */
export function* findKoreanWords(stream: TokenStream, rules: Rules): Steps<Set<string>> {
  const { forms } = stream.lexicon;
  const counts = yield* countForms(stream);
  const listed = new Set(NOUNS.trim().split(/\s+/));
  const withParticle = new Map<string, number>();
  const inflected = new Set<string>();
  yield* eachItem(forms, ({ spelling }, form) => {
    for (let word = spelling; ;) {
      const [split] = splitEnding(word);
      if (!split || DOUBTFUL.test(split.ending)) break;
      word = split.stem;
      inflected.add(word);
      if (AFTER_NOUN.test(split.ending)) withParticle.set(word, (withParticle.get(word) ?? 0) + counts[form]);
      // 에서는 has a second particle, but what precedes 를 is the noun.
      if (!/^[는은도의]$/.test(split.ending)) break;
    }
  });

  function isWhole(word: string): boolean {
    if (listed.has(word) || NOUN_ENDING.test(word) || rules.names(word)) return true;
    const bare = counts[stream.lexicon.find(word) ?? -1] ?? 0;
    return /[이가도과와로의을은]$/.test(word) && USES_PER_PROOF * (withParticle.get(word) ?? 0) > bare;
  }
  const words = new Set<string>();
  const settled = new Set<string>();
  function addWordOf(token: string): void {
    if (settled.has(token)) return;
    settled.add(token);
    const splits = splitEnding(token).filter(
      ({ stem, ending }) => !DOUBTFUL.test(ending) || inflected.has(stem),
    );
    if (splits.length === 0 || isWhole(token)) words.add(token);
    else addWordOf(((splits.length > 1 && splits.findLast(({ stem }) => isWhole(stem))) || splits[0]).stem);
  }
  yield* eachItem(forms, ({ spelling }) => endsInHangul(spelling) && addWordOf(spelling));
  return words;
}
