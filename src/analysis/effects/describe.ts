// A regression in words, for a paper's methods section.
import { counted } from '../../core/units.ts';
import type { Adjustment } from './options.ts';
import type { Variable } from './variables.ts';

const listed = (items: readonly string[]) => new Intl.ListFormat('en-GB').format(items);

export function describeVariable({ column, form, names, levels, describe }: Variable): string {
  if (form === 'groups') return `${column} (${levels.length} groups)`;
  if (form === 'line') return `${column} (linear${describe ? ', in years' : ''})`;
  return `${column} (a B-spline with ${counted(names.length, 'degree')} of freedom)`;
}

export function describeRegression(
  predictors: readonly string[],
  texts: number,
  hasPassages: boolean,
): string {
  const unit = hasPassages ? ', each with all its passages' : '';
  return `We regressed each topic’s share of a text’s tokens, without the prior, on ${listed(predictors)}, by least squares over ${counted(texts, 'text')}${unit}.`;
}

export function describeErrors(cluster?: string, clusters = 0): string {
  const kind = cluster
    ? `clustered by ${cluster} (CR2, ${counted(clusters, 'cluster')}; Bell and McCaffrey 2002)`
    : 'robust to unequal variances (HC2)';
  return `Standard errors are ${kind}, with approximate Satterthwaite degrees of freedom, and take the fitted topics as given.`;
}

export function describeAdjustment(adjustment: Adjustment, topics: number): string {
  if (adjustment === 'none') return '';
  const method = adjustment === 'BH' ? 'Benjamini and Hochberg' : 'Holm';
  return `P-values were adjusted across the ${counted(topics, 'topic')} by the method of ${method}.`;
}
