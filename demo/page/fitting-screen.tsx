import { useEffect, useRef } from 'preact/hooks';
import { METHODS } from '../../src/models/registry.ts';
import { convergenceFigure } from '../../src/views/figures/convergence.ts';
import { Chart } from '../../src/views/parts/chart.tsx';
import type { Forming } from '../worker/fitting.ts';
import { describeDevice } from './actions.ts';
import { cancel } from './tasks.ts';

const STAGES = { 'warm-start': 'Warming up, pass', priors: 'Learning the priors, pass', fit: 'Pass' };

function describeStep(forming: Forming): string {
  const { trial, stage, pass } = forming;
  if (!trial) return `${STAGES[stage]} ${pass}, by ${describeDevice(forming)}`;
  const model = METHODS[trial].oneTopic ? 'a mixture with one topic a text' : METHODS[trial].label;
  return `Choosing the model that suits these texts. Trying ${model}: ${STAGES[stage].toLowerCase()} ${pass}`;
}

export function FittingScreen({ text, forming }: { text: string; forming?: Forming }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const { title, height, plot } = convergenceFigure(forming?.history ?? []);
  return (
    <div class="panel stack fitting">
      <div class="fitting-head">
        <div class="stack">
          <h2 tabIndex={-1} ref={heading}>
            {text}
          </h2>
          <progress aria-label="Fitting" />
          <p class="hint">{forming && describeStep(forming)}</p>
          <div>
            <button onClick={cancel}>Cancel</button>
          </div>
        </div>
        {forming && !forming.trial && <Chart label={title} height={height} options={plot} />}
      </div>
      <ul class="forming" aria-label="Topics so far">
        {forming?.words.map((words, k) => (
          <li key={k} dir="auto">
            <b>{words.slice(0, 3).join(', ')}</b>
            {words
              .slice(3)
              .map((word) => `, ${word}`)
              .join('')}
          </li>
        ))}
      </ul>
    </div>
  );
}
