import type { Pacer } from '../core/pacer.ts';
import type { Random } from '../core/random.ts';
import { CountsBuilder, eachDocument, type SparseCounts } from './counts.ts';

/** How many tokens a count is taken for. A fraction is one token, and a huge count a few heavy ones. */
function piecesOf(count: number): number {
  return Math.min(Math.ceil(count), 256);
}

export interface TokenSplit {
  readonly kept: SparseCounts;
  readonly hidden: SparseCounts;
}

/** Hides a random `share` of each document's tokens, rounded down, so that a document keeps at least one. */
export async function splitTokens(
  source: SparseCounts,
  share: number,
  random: Random,
  pacer: Pacer,
): Promise<TokenSplit> {
  const { offsets, words, counts } = source;
  const [kept, hidden] = [new CountsBuilder(words.length), new CountsBuilder(words.length)];
  await eachDocument(source, pacer, (d) => {
    let left = 0;
    for (let i = offsets[d]; i < offsets[d + 1]; i++) left += piecesOf(counts[i]);
    let wanted = Math.floor(left * share);
    for (let i = offsets[d]; i < offsets[d + 1]; i++) {
      const pieces = piecesOf(counts[i]);
      let taken = 0;
      for (let piece = 0; piece < pieces; piece++) if (random() * left-- < wanted - taken) taken++;
      wanted -= taken;
      hidden.add(words[i], (counts[i] * taken) / pieces);
      kept.add(words[i], (counts[i] * (pieces - taken)) / pieces);
    }
    kept.endDocument();
    hidden.endDocument();
  });
  return { kept: kept.build(), hidden: hidden.build() };
}
