import { sum } from '../../../core/arrays.ts';
import type { Pacer } from '../../../core/pacer.ts';
import { createRandom } from '../../../core/random.ts';
import { CountsBuilder, eachDocument, type SparseCounts } from '../../../corpus/counts.ts';
import { TOKENS } from '../../../engine/engine.ts';
import { tally, termColumn } from '../../../engine/row-terms.ts';
import { type Priors, Workspace } from '../../../engine/workspace.ts';
import { startAtRandom } from '../../initialise/from-chance.ts';
import { SINGLE_START, warmStartRule } from '../../initialise/warm-start.ts';
import { checkFinite, runPasses } from '../../passes.ts';
import type { Run } from '../../run.ts';
import { MixtureRule } from './rule.ts';
import { backgroundTerms, classify } from './steps.ts';

/** A smaller share often predicts a little better, but lets one stray word decide a text's topic. */
export const USUAL_BACKGROUND = 0.3;
const CANDIDATES = [USUAL_BACKGROUND, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
/** The least share is taken that comes this near the best log-likelihood, per token. */
const SLACK = 0.001;
const HIDDEN_SHARE = 0.2;
const PASSES = { warmStart: 20, mixture: 10 };

/** The counts that `keeps` picks, with all the rows. */
async function select(
  source: SparseCounts,
  pacer: Pacer,
  keeps: (d: number, w: number) => boolean,
): Promise<SparseCounts> {
  const { offsets, words, counts } = source;
  const builder = new CountsBuilder(words.length);
  await eachDocument(source, pacer, (d) => {
    for (let i = offsets[d]; i < offsets[d + 1]; i++)
      if (keeps(d, words[i])) builder.add(words[i], counts[i]);
    builder.endDocument();
  });
  return builder.build();
}

/**
 * The background's share under which a quick fit of most texts best predicts the others. Leaving one text out cannot
 * tell: the other texts of its topic were gathered around it, so even noise seems to predict it.
 */
export async function chooseBackground(run: Run, whole: Workspace, priors: Priors): Promise<number> {
  const { engine } = whole;
  const { pacer } = run;
  const V = whole.words.rows;
  const random = createRandom(run.plan.seed, 'background');
  const isHidden = Uint8Array.from({ length: whole.documents.rows }, () => Number(random() < HIDDEN_SHARE));
  const kept = await tally(await select(whole.data.counts, pacer, (d) => !isHidden[d]), V, pacer);
  const seen = termColumn(kept.wordTerms, TOKENS);
  // A rarer word may be in the vocabulary only because a hidden text has it, which no new text can count on.
  const hidden = await select(whole.data.counts, pacer, (d, w) => isHidden[d] === 1 && seen[w] >= 2);
  if (hidden.words.length === 0) return USUAL_BACKGROUND;

  const space = await Workspace.open(engine, kept, priors);
  await startAtRandom(space, true, random, pacer);
  const warmStart = warmStartRule(space, {
    passes: PASSES.warmStart,
    keepSmallTopics: false,
    momentum: SINGLE_START.momentum,
  });
  await runPasses(engine, warmStart, { maxPasses: PASSES.warmStart, tolerance: 0 });
  const rule = new MixtureRule(space, USUAL_BACKGROUND);
  rule.startFromDocuments();
  for (let pass = 0; pass < PASSES.mixture; pass++) rule.pass();

  // A hidden text's row was empty, so it has no share to leave out.
  const { shares, sizes, tokens } = rule;
  const wordTerms = backgroundTerms(engine, seen, priors.eta);
  const matrix = await engine.matrix(hidden, V);
  space.sumTopics(space.words);
  const totals = CANDIDATES.map((background) =>
    classify(space, { shares, sizes, wordTerms, tokens, background }, space.documents, matrix),
  );
  await engine.finish();
  rule.release();
  space.release();
  for (const resource of [wordTerms, matrix]) engine.release(resource);
  const enough = Math.max(...totals.map(({ value }) => value)) - SLACK * sum(hidden.counts);
  return CANDIDATES[totals.findIndex(({ value }) => value >= checkFinite(enough))];
}
