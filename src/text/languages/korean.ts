/** A noun of two syllables or more, then the particle that Korean writes against it. */
const PARTICLE =
  /^([가-힣]{2,}?|[a-z\d]+)들?((?:에서|에게|으로|로|부터|까지|보다|처럼|에|와|과)[는도의]?|[은는이가을를도]|(?<!주)의|입니다|이다|합니다|했습니다|했다|한다|하[고는여며다]|해요)$/;
const AFTER_CONSONANT = /^[은이을과으]/;
const AFTER_VOWEL = /^[는가를와]/;

/** 학교에서 and 학교는 become 학교. A particle's form must agree with the noun, which leaves 전문가 whole. */
export function splitParticle(word: string): string {
  const match = PARTICLE.exec(word);
  if (!match) return word;
  const [, noun, particle] = match;
  const last = word.charCodeAt(word.length - particle.length - 1) - 0xac00;
  if (last < 0) return noun;
  // Syllables come in blocks of 28, of which the first has no final consonant.
  return (last % 28 === 0 ? AFTER_CONSONANT : AFTER_VOWEL).test(particle) ? word : noun;
}
