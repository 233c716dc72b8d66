import { number, orAuto } from '../../../core/options.ts';
import { threeFigures } from '../../../core/units.ts';
import type { Method } from '../../method.ts';
import type { Smoothing } from './smoothing.ts';

const OPTIONS = {
  temperature: {
    type: orAuto(number(0.1, 1)),
    help: '1 is plain EM, less softens the E-step and smooths the counts, and auto chooses on held-out tokens',
    defaultText: '0.6 to 1, by the size of the corpus',
    label: 'Temperature',
    valueLabels: { auto: 'Choose the temperature on held-out words' },
  },
};

export const plsa: Method<{
  kind: 'plsa';
  options: typeof OPTIONS;
  settings: { readonly temperature: number; readonly smoothing?: Smoothing };
}> = {
  kind: 'plsa',
  isDefault: true,
  label: 'PLSA',
  advice: 'The forerunner of LDA, with no priors to choose.',
  citation: ['probabilistic latent semantic analysis (Hofmann 1999)', 'expectation maximisation'],
  options: OPTIONS,
  maxPasses: 300,
  inherits: ['temperature'],
  kernels: ['normalise'],
  trainer: () => import('./train.ts'),
  foldIn: async (space, { training: { settings } }) => {
    const { emRule } = await import('../../rules/em.ts');
    return { rule: emRule(space, { fixedTopics: true, temperature: settings.temperature ?? 1 }), passes: 60 };
  },
  describe: ({ settings: { temperature = 1, smoothing } }) => [
    `The temperature was ${threeFigures(temperature)}.`,
    smoothing &&
      `Counts were smoothed by adding ${threeFigures(smoothing.word)} to each word of each topic and, after the last pass, ${threeFigures(smoothing.document)} to each document, shared evenly among its topics.`,
  ],
};
