import { largest } from '../core/arrays.ts';
import { beatsBaseline } from './held-out.ts';
import { NO_STRUCTURE, type Verdict } from './stability.ts';

/** One number of topics in a search, as means over its seeds. */
export interface SearchPoint {
  readonly topics: number;
  /** Of the held-out tokens, with the topics blended with word frequencies; lower is better. */
  readonly perplexity: number;
  /** The same under the model as it is. A search stored by an earlier release lacks it. */
  readonly unblendedPerplexity?: number;
  /** Mean NPMI; higher is better. */
  readonly coherence: number;
  /** From 0 to 1: a topic's mean similarity to its match in a fit from another random start. */
  readonly stability: number;
  /** How many of a fit's topics recur reliably. */
  readonly reliableTopics: number;
  readonly verdict: Verdict;
}

/** Gains within this fraction of the best count as equal to it. */
const TIE = 0.01;
/** Twice the topics are twice as many to read, and must score this many times better. */
const PRICE_OF_DOUBLING = 1.04;

const shown = (value: number) => (value < 100 ? value.toFixed(1) : value.toFixed(0));

/** Blending can make a model look good whose own predictions are worse than no topics, beyond chance. */
function overfittingWarning({ topics, unblendedPerplexity }: SearchPoint, baseline: number): string[] {
  if (unblendedPerplexity === undefined || !beatsBaseline(baseline, unblendedPerplexity)) return [];
  return [
    `That is with the topics blended with word frequencies. Unblended, ${topics} topics predict worse than none`,
    `(perplexity ${shown(unblendedPerplexity)}), so the model overfits. Try larger priors, or for PLSA a lower temperature.`,
  ];
}

function explain(curve: readonly SearchPoint[], chosen: number, best: number, baseline: number): string {
  const { topics, perplexity, reliableTopics, verdict } = curve[chosen];
  const percent = (point: SearchPoint) => `${Math.round(100 * point.stability)}%`;
  const figures = `perplexity ${shown(perplexity)}, against ${shown(baseline)} with no topics`;
  const sentences =
    chosen === best
      ? [`${topics} topics predict held-out words as well as any number tried (${figures}).`]
      : [
          `${topics} topics best balance predicting held-out words (${figures}) with giving the same topics again.`,
          `${curve[best].topics} predict better (${shown(curve[best].perplexity)}), but not by enough for so many`,
          `more: their fits agree at ${percent(curve[best])}, against ${percent(curve[chosen])}.`,
        ];
  sentences.push(...overfittingWarning(curve[chosen], baseline));
  sentences.push(`About ${Math.round(reliableTopics)} of the ${topics} come back from other random starts.`);
  if (verdict === 'unreliable') sentences.push('That is too few to trust; more text would help.');
  if (chosen === curve.length - 1) sentences.push('No larger number was tried, and one may do better.');
  if (chosen === 0 && topics > 2) sentences.push('No smaller number was tried, and one may do better.');
  return sentences.join(' ');
}

/**
 * On real text, prediction keeps gaining long after topics have become accidents of the random start. So a K's gain
 * over word frequencies, in nats per token, is weighed by its stability. Nothing beyond the K that predicts best is
 * considered: spare topics there settle on single common words, which recur without meaning anything.
 */
export function recommend(
  curve: readonly SearchPoint[],
  baseline: number,
): { recommended: number; reason: string } {
  if (!curve.some(({ perplexity }) => beatsBaseline(perplexity, baseline))) {
    const { topics } = curve[0];
    const remedy = `${topics} is only the smallest number tried. Give more or longer texts.`;
    return { recommended: topics, reason: `At every number tried, the topics ${NO_STRUCTURE} ${remedy}` };
  }
  const gains = curve.map(({ perplexity }) => Math.log(baseline / perplexity));
  const best = gains.findIndex((gain) => gain >= (1 - TIE) * Math.max(...gains));
  const scores = curve
    .slice(0, best + 1)
    .map(({ topics, stability }, i) => (gains[i] * stability) / PRICE_OF_DOUBLING ** Math.log2(topics));
  const [chosen] = largest(scores, 1);
  return { recommended: curve[chosen].topics, reason: explain(curve, chosen, best, baseline) };
}
