import { counted } from '../../core/units.ts';
import { signal } from '@preact/signals';
import { render } from 'preact';
import { addressOf, goTo } from '../address.ts';
import { createFocus } from '../board.ts';
import { ignoreStrayClicks } from '../double-click.ts';
import { followHistory } from '../history.ts';
import { Results } from '../results.tsx';
import '../styles/index.css';
import { exploreSnapshot, type Snapshot } from './snapshot.ts';

const snapshot = JSON.parse(document.getElementById('data')!.textContent) as Snapshot;
const { overview, names, stability, excerpted } = snapshot;
const board = {
  overview,
  excerpted,
  wordingPeriods: snapshot.findings.periods,
  explorer: exploreSnapshot(snapshot),
  names: signal(names),
  stability: signal(stability),
  focus: createFocus(names.length),
};
board.focus.column.value = snapshot.column;
ignoreStrayClicks();
followHistory({
  present: () => addressOf(board.focus),
  show: (address) => goTo(address, board.focus, overview),
});

render(
  <>
    <header class="masthead">
      <h1>Topic model report</h1>
      <span class="hint">
        {counted(overview.topics.length, 'topic')} in {snapshot.sampled && 'a sample of '}
        {counted(overview.documents, overview.cut ? 'passage' : 'document')}, by {overview.kind.toUpperCase()}{' '}
        in webtopics
      </span>
    </header>
    <main>
      <Results board={board}>{stability && <p class="side-head hint">{stability.summary}</p>}</Results>
    </main>
  </>,
  document.getElementById('report')!,
);
