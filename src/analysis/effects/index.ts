import { invalidOption } from '../../core/checks.ts';
import { WebtopicsError } from '../../core/errors.ts';
import { checkOptions } from '../../core/options.ts';
import { Pacer } from '../../core/pacer.ts';
import type { Inference } from '../../models/model-types.ts';
import { asGroups, checkHasColumn, openColumn, type Provenance } from '../columns.ts';
import type { DocumentShares } from '../document-shares.ts';
import { openTextShares } from '../text-shares.ts';
import { describeAdjustment, describeErrors, describeRegression, describeVariable } from './describe.ts';
import { Design } from './design.ts';
import { type Formula, parseFormula } from './formula.ts';
import { leastSquares } from './least-squares.ts';
import { EFFECTS_OPTIONS, type EffectsOptions } from './options.ts';
import { type ContrastLabel, contrastsOf, type CurveLabel, curvesOf, type Question } from './questions.ts';
import { chooseSample } from './sample.ts';
import { estimateQuantities, type Quantity } from './sandwich.ts';
import { type Estimate, type TestedEstimate, toEstimates, toTests } from './significance.ts';
import { keepSupported } from './support.ts';
import { type Covariate, toCovariate, type Variable } from './variables.ts';

/** One term of one topic's regression. */
export interface Coefficient extends TestedEstimate {
  /** Such as "(Intercept)", "age", "party[Whig]", "s(year)[3]" or "party[Whig]:age". */
  readonly term: string;
}

/** The difference between two groups in one topic's share, with the other columns held constant. */
export interface Contrast extends TestedEstimate, ContrastLabel {}

/** One topic's predicted share at one value of a number or date. */
export interface CurvePoint extends Estimate, CurveLabel {}

/** What `estimateEffects` gives. Each list is in the order of the topics. */
export interface Effects {
  readonly formula: string;
  readonly cluster?: string;
  readonly coefficients: Coefficient[];
  /** Differences between groups, averaged over the texts' other values. */
  readonly contrasts: Contrast[];
  /** The mean share at each group, or along each number or date, averaged likewise. */
  readonly curves: CurvePoint[];
  /** The texts that were used, and their clusters. The passages of one text count once. */
  readonly texts: number;
  readonly clusters?: number;
  /** Texts without a value, or with too few words that the model knows. */
  readonly leftOut: number;
  /** What a reader should know: which texts were left out, which estimates have no error. */
  readonly notes: string[];
  /** The regression in a paragraph, for a paper. */
  readonly methods: string;
}

function checkFormula({ formula, reference = {} }: Partial<EffectsOptions>): Formula {
  if (formula === undefined) throw invalidOption('formula', 'a string such as "party + s(year)"', formula);
  const parsed = parseFormula(formula);
  const stray = Object.keys(reference).find((name) => !parsed.factors.some(({ column }) => column === name));
  if (stray === undefined) return parsed;
  throw new WebtopicsError('invalid-option', `"${stray}" has a reference group, but is not in the formula.`);
}

/** Rows for every topic and question, by topic. */
async function tabulate<Label, Row extends Estimate>(
  questions: readonly Question<Label>[],
  answers: ReadonlyMap<Question<unknown>, Quantity>,
  toRows: (quantity: Quantity) => Row[],
  pacer: Pacer,
): Promise<(Row & Label)[]> {
  const byTopic: (Row & Label)[][] = [];
  await pacer.each(questions.length, 1, (q) => {
    for (const row of toRows(answers.get(questions[q])!))
      (byTopic[row.topic] ??= []).push({
        topic: row.topic,
        ...questions[q].label,
        ...(row as object),
      } as Row & Label);
  });
  return byTopic.flat();
}

/**
 * Regresses every topic's share of a text on metadata, with robust errors. The shares are a model's own, or the result
 * of `model.infer`.
 *
 * @example
 * const { contrasts } = await estimateEffects(model, corpus, { formula: 'party + s(year)', cluster: 'speaker' });
 */
export async function estimateEffects(
  source: DocumentShares | Inference,
  corpus: Provenance,
  options: EffectsOptions,
): Promise<Effects> {
  const { cluster, adjust } = checkOptions('estimateEffects', EFFECTS_OPTIONS, options);
  const { factors, terms } = checkFormula(options);
  const { formula } = options;
  const references = new Map(Object.entries(options.reference ?? {}));
  const pacer = new Pacer(options.signal);
  for (const { column } of factors) checkHasColumn(corpus, column);
  const shares = await openTextShares(source, corpus, pacer);
  const covariates: Covariate[] = [];
  for (const factor of factors) {
    const column = await openColumn(corpus, factor.column, shares.starts, pacer);
    const reference = references.get(factor.column)?.toString().normalize();
    covariates.push(toCovariate(factor.as === 'groups' ? asGroups(column) : column, factor, reference));
  }
  const { texts, clusterOf, clusters, leftOut, notes } = await chooseSample(
    corpus,
    shares,
    covariates,
    cluster,
    pacer,
  );
  if (texts.length === 0)
    throw new WebtopicsError('invalid-input', `No text has words and every value. ${notes[0]}`);

  const variables: Variable[] = [];
  await pacer.each(covariates.length, 1, (c) => variables.push(covariates[c].over(texts)));
  const design = new Design(variables, terms);
  const fit = await leastSquares(
    { shares, design, texts, clusters: clusterOf && texts.map((t) => clusterOf[t]) },
    pacer,
  );
  const allCoefficients = design.columns.map(({ name }, j) => ({
    label: { term: name },
    weights: design.coefficient(j),
  }));
  if (pacer.due) await pacer.pause();
  const allContrasts = contrastsOf(design, fit.means);
  if (pacer.due) await pacer.pause();
  const allCurves = curvesOf(design, fit.means);
  const questions = [...allCoefficients, ...allContrasts, ...allCurves];
  const quantities = await estimateQuantities(
    fit,
    questions.map(({ weights }) => weights),
    pacer,
  );
  const answers = new Map<Question<unknown>, Quantity>(
    questions.map((question, q) => [question, quantities[q]]),
  );

  const { coefficients, contrasts, curves, note } = await keepSupported(
    { coefficients: allCoefficients, contrasts: allContrasts, curves: allCurves },
    fit,
    answers,
    pacer,
  );

  const alone = coefficients.filter((question) => Number.isNaN(answers.get(question)!.df));
  const example = (alone[1] && alone[0].label.term === '(Intercept)' ? alone[1] : alone[0])?.label.term;
  const interactions = terms
    .filter((term) => term.length > 1)
    .map((term) => `the interaction ${design.termName(term)}`);
  const methods = [
    describeRegression(
      [...design.variables.map(describeVariable), ...interactions],
      texts.length,
      corpus.passages !== undefined,
    ),
    leftOut > 0 && notes[0],
    fit.dropped.size > 0 &&
      `Of its ${design.columns.length} columns, we dropped ${fit.dropped.size} that followed from the others.`,
    describeErrors(cluster, clusters),
    describeAdjustment(adjust, shares.topics),
  ];
  const test = (quantity: Quantity) => toTests(quantity, adjust);
  return {
    formula,
    ...(cluster !== undefined && { cluster, clusters }),
    coefficients: await tabulate(coefficients, answers, test, pacer),
    contrasts: await tabulate(contrasts, answers, test, pacer),
    curves: await tabulate(curves, answers, toEstimates, pacer),
    texts: texts.length,
    leftOut,
    notes: [
      ...notes,
      ...(note ? [note] : []),
      ...covariates.flatMap(({ column: { summary } }) =>
        summary.note ? `"${summary.name}": ${summary.note}` : [],
      ),
      ...(example
        ? [
            `Estimates that rest on a single ${cluster ? `value of "${cluster}"` : 'text'}, such as ${example}, have no error or p-value.`,
          ]
        : []),
    ],
    methods: methods.filter(Boolean).join(' '),
  };
}
