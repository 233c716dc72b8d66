// Sentences that the views and the command share.
import type { LabelAgreement } from '../analysis/index.ts';
import { counted } from '../core/units.ts';

export function describeAgreement({ nmi, chance, texts }: LabelAgreement): string {
  return `NMI is ${nmi.toFixed(3)} over ${counted(texts, 'text')}, where 1 is a perfect match. Shuffled labels give ${chance.toFixed(3)}.`;
}
