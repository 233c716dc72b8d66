import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../src/core/units.ts';
import { useBoard } from '../../src/views/board.ts';
import { Loaded } from '../../src/views/parts/widgets.tsx';
import type { FitComparison, FitRow } from '../worker/fits.ts';
import { deleteFit, returnToFit } from './actions.ts';
import { fit, rename } from './state.ts';
import { session } from './worker.ts';

const STEPS = {
  fresh: 'Found afresh after',
  refit: 'Refitted from',
  merge: 'Merged from',
  split: 'Split from',
};
const SHOWN_NAMES = 8;
const SHOWN_WORDS = 6;
/** Topics that are less similar than this are alike only by chance. */
const RELATED = 0.35;

function Topic({ number, name, words }: { number: number; name: string; words: readonly string[] }) {
  return (
    <span dir="auto" lang={useBoard().overview.language}>
      <span class="hint">{number}</span> {name && <b>{name} </b>}
      {words.slice(0, SHOWN_WORDS).join(', ')}
    </span>
  );
}

function Comparison({ comparison: { number, changes, topics, nearest } }: { comparison: FitComparison }) {
  const { overview, names } = useBoard();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current!.focus(), [number]);
  const present = fit.value!.number;
  const related = new Set(
    nearest.filter(({ similarity }) => similarity >= RELATED).map(({ topic }) => topic),
  );
  const others = topics
    .map((topic, k) => ({ ...topic, number: k }))
    .filter((topic) => !related.has(topic.number));
  return (
    <section class="stack comparison" aria-labelledby="comparison-title">
      <h3 id="comparison-title" tabIndex={-1} ref={heading}>
        Fit {present} beside fit {number}
      </h3>
      <p>
        Topics that are the same in both: {nearest.filter(({ isSame }) => isSame).length} of {nearest.length}.{' '}
        {changes.length > 0 && `Fit ${number} differs in these options. ${changes.join('. ')}.`}
      </p>
      <table>
        <thead>
          <tr>
            <th>Fit {present}</th>
            <th>Its nearest in fit {number}</th>
            <th>Similarity, 0 to 1</th>
          </tr>
        </thead>
        <tbody>
          {nearest.map(({ topic, similarity, isSame }, k) => {
            const [name, isRelated] = [topics[topic].name, similarity >= RELATED];
            return (
              <tr key={k}>
                <th scope="row">
                  <Topic number={k} name={names.value[k]} words={overview.topics[k].words} />
                </th>
                <td>
                  {isRelated ? (
                    <Topic number={topic} {...topics[topic]} />
                  ) : (
                    <span class="hint">None is like it</span>
                  )}{' '}
                  {isRelated && name && !names.value[k] && (
                    <button
                      class="link"
                      aria-label={`Use this name for topic ${k}`}
                      onClick={() => rename(k, name)}
                    >
                      Use this name
                    </button>
                  )}
                </td>
                <td>{isRelated && `${similarity.toFixed(2)} ${isSame ? 'same' : 'in part'}`}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {others.length > 0 && <h3>The other topics of fit {number}</h3>}
      <ul>
        {others.map((topic) => (
          <li key={topic.number}>
            <Topic {...topic} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Row({
  row: { number, origin, names, changes, reliable },
  onCompare,
}: {
  row: FitRow;
  onCompare: () => void;
}) {
  const given = names.filter(Boolean);
  const isPresent = number === fit.value!.number;
  const action = (label: string, whole: string, act: () => unknown) => (
    <button class="quiet" aria-label={whole} onClick={() => void act()}>
      {label}
    </button>
  );
  return (
    <li class="row apart" aria-current={isPresent}>
      <div>
        <p>
          <b>Fit {number}</b> · {counted(names.length, 'topic')}
          {reliable !== undefined && `, ${reliable} reliable`}
        </p>
        {origin && <p class="hint">{[`${STEPS[origin.step]} fit ${origin.from}`, ...changes].join('. ')}.</p>}
        {given.length > 0 && (
          <p class="hint">
            Names: <bdi>{given.slice(0, SHOWN_NAMES).join(', ')}</bdi>
            {given.length > SHOWN_NAMES && ` and ${given.length - SHOWN_NAMES} more`}
          </p>
        )}
      </div>
      {isPresent ? (
        <span class="hint">Shown now</span>
      ) : (
        <div class="row">
          {action('Return', `Return to fit ${number}`, () => returnToFit(number))}
          {action('Compare', `Compare with fit ${number}`, onCompare)}
          {action('Delete', `Delete fit ${number}`, () => deleteFit(number, names))}
        </div>
      )}
    </li>
  );
}

export function FitsView() {
  const { names, stability } = useBoard();
  const [compared, setCompared] = useState<number>();
  return (
    <>
      <h2>
        Fits <span class="hint">Each stays in the project, with its names, until you delete it</span>
      </h2>
      <Loaded load={() => session.fits()} keys={[fit.value, names.value, stability.value]}>
        {(rows) => (
          <>
            <ul class="fits">
              {rows.map((row) => (
                <Row key={row.number} row={row} onCompare={() => setCompared(row.number)} />
              ))}
            </ul>
            {rows.some(({ number }) => number === compared) && (
              <Loaded key={compared} load={() => session.compareWith(compared!)} keys={[]}>
                {(comparison) => <Comparison comparison={comparison} />}
              </Loaded>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
