// The platform's dictionary cuts a Thai name that it lacks into syllables, as in โต|โย|ต้า for Toyota. BudouX needs no
// dictionary but runs more words together, so it is asked only about cuts between short pieces.
// The package's entry would bring a DOM and three other models, and its export map hides these paths.
import { model } from '../../../node_modules/budoux/module/data/models/th.js';
import { Parser } from '../../../node_modules/budoux/module/parser.js';
import type { Phrase } from '../../corpus/text-settings.ts';
import type { Rules } from '../rules.ts';
import { eachBlock, type Steps } from '../steps.ts';
import { AFTER_BREAK, FORM_BITS } from '../token-bits.ts';
import type { TokenStream } from '../token-stream.ts';
import { findCollocations, PieceCounter } from './pieces.ts';

/** The most letters of a short piece, without the signs above and below them. */
const SHORT = 3;
const MAX_PIECES = 6;
/** A pair of pieces is judged by its first uses. */
const VOTES = 2;
/** BudouX looks at this many characters either side of a cut. */
const CONTEXT = 3;
/** Higher than for Vietnamese, since most pieces are words already. */
const COLLOCATION = { minCount: 3, minNpmi: 0.75 };
/** These make a noun of the next word, as -ing, -ness and -er do. */
const PREFIXES = ['การ', 'ความ', 'นัก', 'ผู้'];
/** Everyday words that both cut in two, model-written. */
const WORDS = `เครือ_ข่าย ตะวัน_ตก ตะวัน_ออก นัก_ศึกษา นัก_ท่อง_เที่ยว ท่อง_เที่ยว โรง_พยาบาล โรง_งาน โรง_แรม ลูก_ค้า สิ่ง_แวดล้อม
  การ_เมือง การ_ศึกษา การ_เงิน การ_ค้า เลือก_ตั้ง เจ้า_หน้าที่ ราย_ได้ ราย_งาน ราย_การ ผู้_หญิง ผู้_ชาย ผู้_ป่วย ผู้_นำ ต่าง_ประเทศ
  เครื่อง_บิน เครื่อง_มือ ข้อ_มูล ผล_กระทบ ลง_ทุน แรง_งาน ที่_ดิน หน้า_ที่ พื้น_ที่ สถาน_ที่ เป้า_หมาย ความ_รู้ ค่า_ใช้_จ่าย`;

export function* findThaiWords(stream: TokenStream, rules: Rules): Steps<Phrase[]> {
  const { tokens, lexicon } = stream;
  const parser = new Parser(model);
  const spellings = lexicon.forms.map(({ spelling }) =>
    /^[\u0e01-\u0e4e]+$/.test(spelling) ? spelling : '',
  );
  const sizes = spellings.map((spelling) => spelling.replace(/\p{M}/gu, '').length);
  const isListed = spellings.map((spelling) => spelling !== '' && rules.isListed(spelling));
  const isPrefix = spellings.map((spelling) => PREFIXES.includes(spelling));
  const formAt = (i: number) => tokens[i] & FORM_BITS;
  const follows = (i: number) => i < tokens.length && tokens[i] < AFTER_BREAK;

  /** A key for the pieces either side of a cut, or -1 if the cut is not in doubt. */
  function pairAt(i: number): number {
    if (!follows(i)) return -1;
    const left = formAt(i - 1);
    const right = formAt(i);
    const shorter = Math.min(sizes[left], sizes[right]);
    if (shorter === 0 || (shorter > 1 && Math.max(sizes[left], sizes[right]) > SHORT)) return -1;
    return isPrefix[right] || (isListed[left] && isListed[right]) ? -1 : left * sizes.length + right;
  }
  const votes = new Map<number, { count: number; uses: number; cuts: number }>();
  yield* eachBlock(tokens.length, (start, end) => {
    for (let i = start; i < end; i++) {
      const pair = pairAt(i);
      if (pair >= 0 && !votes.has(pair)) votes.set(pair, { count: 0, uses: 0, cuts: 0 });
      if (pair >= 0) votes.get(pair)!.count++;
    }
  });

  const names = new PieceCounter(stream);
  function continuesWord(i: number): boolean {
    const vote = votes.get(pairAt(i));
    if (!vote || vote.count < names.needed) return false;
    if (vote.uses < VOTES && vote.cuts === 0) {
      const before = ((follows(i - 1) ? spellings[formAt(i - 2)] : '') + spellings[formAt(i - 1)]).slice(
        -CONTEXT,
      );
      const after = (spellings[formAt(i)] + (follows(i + 1) ? spellings[formAt(i + 1)] : '')).slice(
        0,
        CONTEXT,
      );
      vote.uses++;
      if (parser.parseBoundaries(before + after).includes(before.length)) vote.cuts++;
    }
    return vote.cuts === 0;
  }

  let next = 0;
  yield* eachBlock(tokens.length, (start, end) => {
    for (let first = Math.max(start, next); first < end; first = next) {
      const isPrefixed = isPrefix[formAt(first)] && follows(first + 1) && sizes[formAt(first + 1)] > 1;
      next = first + (isPrefixed ? 2 : 1);
      if (!isPrefixed) while (continuesWord(next)) next++;
      const size = next - first;
      // Two pieces are rather a word and its preposition or auxiliary, if either can be one.
      const isName = size === 2 ? !isListed[formAt(first)] && !isListed[formAt(first + 1)] : size > 2;
      if ((isPrefixed || isName) && size <= MAX_PIECES) names.add(first, next);
    }
  });
  const isFree = sizes.map((size, form) => size > 0 && size <= SHORT + 1 && !isListed[form]);
  const known = WORDS.split(/\s+/).map((word) => word.split('_'));
  return [...(yield* findCollocations(stream, rules, known, isFree, COLLOCATION)), ...names.recurring()];
}
