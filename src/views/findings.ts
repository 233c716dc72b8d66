// What the views, the report and the command share about agreement with labels.
import type { ColumnSummary, LabelAgreement } from '../analysis/index.ts';
import { counted } from '../core/units.ts';

/** Numbers are offered as labels if they are this few, as on a scale. */
const FEW_NUMBERS = 30;
const MANY_LABELS = 500;

export function holdsLabels({ kind, values, isList }: ColumnSummary): boolean {
  return kind === 'group' ? !isList && values <= MANY_LABELS : kind === 'number' && values <= FEW_NUMBERS;
}

export function describeAgreement({ nmi, chance, texts }: LabelAgreement): string {
  return `NMI is ${nmi.toFixed(3)} over ${counted(texts, 'text')}, where 1 is a perfect match. Shuffled labels give ${chance.toFixed(3)}.`;
}
