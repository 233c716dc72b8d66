// Korean writes particles, and the endings that make a verb of a noun, against the noun.

const PARTICLES = `에서 에게 한테 께서 으로 로 으로서 로서 으로써 로써 부터 까지 보다 처럼 마다 조차 마저 만큼 에 와 과 은 는 이 가 을 를 도 의 만 들
  이나 이라는 라는 이라고 라고 이란 이며 이고 이다 입니다 이었다 였다 이에요 예요`;
/** The forms of 하다 and 되다, and those of 적 "-ic". */
const VERBAL =
  /(?:[하되](?:[다고는여며면기게지던어]|지만|도록|면서|거나|려고|는데|[였었겠][가-힣]{1,3})|[했됐][가-힣]{1,3}|[한된]다[고는면]?|[합됩]니다|[해돼][서요야]?|[한할된될]|(?<=적)인)$/;
/** Particles that have two forms, of which each follows only one kind of syllable. */
const AFTER_CONSONANT = /^[은이을과으]/;
const AFTER_VOWEL = /^[는가를와로라였예]/;
const NOUN = /^(?:[가-힣]{2,}|[a-z\d]+)$|[a-z\d][가-힣]+$/;

/** By their last syllable, the longest first. */
let particles: Map<string, string[]> | undefined;

function indexParticles(): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const particle of PARTICLES.split(/\s+/).toSorted((a, b) => b.length - a.length))
    index.set(particle.at(-1)!, [...(index.get(particle.at(-1)!) ?? []), particle]);
  return index;
}

export function endsInHangul(word: string): boolean {
  const last = word.charCodeAt(word.length - 1);
  return last >= 0xac00 && last <= 0xd7a3;
}

/** A particle's form must agree with the noun, which leaves 전문가 whole. */
function agrees(noun: string, particle: string): boolean {
  if (!endsInHangul(noun)) return true;
  // Syllables come in blocks of 28, of which the first has no final consonant and the ninth has ㄹ.
  const final = (noun.charCodeAt(noun.length - 1) - 0xac00) % 28;
  if (final === 8 && particle.startsWith('로')) return true;
  return !(final === 0 ? AFTER_CONSONANT : AFTER_VOWEL).test(particle);
}

/** The ways to take one ending off a word, the longest ending first: 학교에서는 gives 학교에서. */
export function splitEnding(word: string): { stem: string; ending: string }[] {
  const splits: { stem: string; ending: string }[] = [];
  if (word.length < 2 || !endsInHangul(word)) return splits;
  const verbal = VERBAL.exec(word)?.[0];
  if (verbal) splits.push({ stem: word.slice(0, -verbal.length), ending: verbal });
  for (const ending of (particles ??= indexParticles()).get(word[word.length - 1]) ?? []) {
    const stem = word.endsWith(ending) ? word.slice(0, -ending.length) : '';
    if (stem && agrees(stem, ending)) splits.push({ stem, ending });
  }
  return splits.filter(({ stem }) => NOUN.test(stem));
}

/** The word, and all that is left of it as endings are taken off, longest first. */
export function koreanStems(word: string): string[] {
  const stems = new Set([word]);
  for (const longer of stems) for (const { stem } of splitEnding(longer)) stems.add(stem);
  return [...stems].toSorted((a, b) => b.length - a.length);
}
