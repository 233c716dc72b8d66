// Under an interaction each group has its own curve, which says nothing of the years, say, in which that group has no
// texts. An answer that needs it there, as the mean over all years does, is left out.
import type { Pacer } from '../../core/pacer.ts';
import { counted } from '../../core/units.ts';
import type { LeastSquares } from './least-squares.ts';
import type { ContrastLabel, CurveLabel, Question } from './questions.ts';
import type { Quantity } from './sandwich.ts';

interface Questions {
  readonly coefficients: readonly Question<{ term: string }>[];
  readonly contrasts: readonly Question<ContrastLabel>[];
  readonly curves: readonly Question<CurveLabel>[];
}

/** A prediction among the texts is worth at least one text, and the difference of two at least half of one. */
const LEAST_TEXTS = 0.25;

export async function keepSupported(
  all: Questions,
  fit: LeastSquares,
  answers: ReadonlyMap<Question<unknown>, Quantity>,
  pacer: Pacer,
): Promise<Questions & { note?: string }> {
  const { design } = fit;
  const interaction = design.terms.find((term) => term.length > 1);
  if (!interaction) return all;
  async function keep<Label>(questions: readonly Question<Label>[], least: number) {
    const kept: Question<Label>[] = [];
    await pacer.each(questions.length, 1, (q) => {
      const question = questions[q];
      if (answers.get(question)!.effectiveTexts >= least && fit.isDetermined(question.weights))
        kept.push(question);
    });
    return kept;
  }
  const kept = {
    coefficients: await keep(all.coefficients, -Infinity),
    contrasts: await keep(all.contrasts, LEAST_TEXTS),
    curves: await keep(all.curves, LEAST_TEXTS),
  };
  const nouns = { coefficients: 'coefficient', contrasts: 'difference', curves: 'predicted share' };
  const lost = (['contrasts', 'curves', 'coefficients'] as const).flatMap((list) => {
    const count = all[list].length - kept[list].length;
    return count > 0 ? counted(count, nouns[list]) : [];
  });
  if (lost.length === 0) return kept;
  const listed = (items: string[]) => new Intl.ListFormat('en-GB').format(items);
  const columns = [...new Set(design.terms.filter((term) => term.length > 1).flat())].map(
    (v) => `"${design.variables[v].column}"`,
  );
  const remedy =
    kept.contrasts.length < all.contrasts.length
      ? ' For one difference that holds throughout, write + in place of *.'
      : '';
  const note = `Some combinations of ${listed(columns)} have no texts, so we left out ${listed(lost)} that would have to guess at them.${remedy}`;
  return { ...kept, note };
}
