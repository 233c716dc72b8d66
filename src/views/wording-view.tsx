import type { Period } from '../analysis/index.ts';
import { topicName, useBoard } from './board.ts';
import type { Wording } from './data.ts';
import { wordingFigure } from './figures/wording.ts';
import { ColumnChoice, SourceChoice, useColumn } from './parts/column-choice.tsx';
import { PeriodChoice, usePeriod } from './parts/comparison-choices.tsx';
import { TopicHeading } from './parts/content.tsx';
import { FigureView } from './parts/figure-view.tsx';
import { Loaded } from './parts/widgets.tsx';

function Words({ words }: { words: readonly string[] }) {
  return (
    <td dir="auto" lang={useBoard().overview.language}>
      {words.length > 0 ? words.join(', ') : <span class="hint">none</span>}
    </td>
  );
}

function Groups({ wording, topic, column }: { wording: Wording; topic: number; column: string }) {
  const board = useBoard();
  const { groups, series, isOrdered, note } = wording;
  if (groups.length === 0) return <p class="notice">{note}</p>;
  const subject = {
    topic,
    name: topicName(board, topic),
    column,
    isOrdered,
    language: board.overview.language,
  };
  const figure = wordingFigure(wording, subject);
  return (
    <>
      {series.length > 0 ? (
        <FigureView figure={figure} />
      ) : (
        <p class="notice">No word sets a group apart in this topic by more than chance would.</p>
      )}
      <p class="hint">
        {series.length > 0 && figure.caption} A word sets a group apart if many of its texts use it in this
        topic, at least 1.5 times as often as the other groups do. A small group’s commonest words lean on
        those of the others. {note}
      </p>
      <div class="scrolls" role="region" aria-label="The groups’ words" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>
                <bdi>{column}</bdi>
              </th>
              <th>Texts</th>
              <th>Words of this topic</th>
              {series.length > 0 && <th>Words that set it apart</th>}
              <th>Commonest words</th>
            </tr>
          </thead>
          <tbody>
            {groups.map(({ label, texts, tokens, words, distinctive }, g) => (
              <tr key={g}>
                <th scope="row" class={isOrdered ? 'unbroken' : 'group'}>
                  <bdi>{label}</bdi>
                </th>
                <td class="unbroken">{texts.toLocaleString('en')}</td>
                <td class="unbroken">{tokens.toLocaleString('en')}</td>
                {series.length > 0 && <Words words={distinctive} />}
                <Words words={words} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

export function WordingView() {
  const { overview, explorer, focus, wordingPeriods } = useBoard();
  const choices = overview.columns.filter(({ kind }) => kind !== 'none');
  const chosen = useColumn(choices);
  const column = chosen.name;
  const isHeld = (period: Period) =>
    wordingPeriods?.some((held) => held.column === column && held.period === period) ?? true;
  const by = { ...chosen, periods: chosen.periods?.filter(isHeld) };
  const [topic, period, cluster] = [focus.topic.value, usePeriod(by), focus.cluster.value];
  return (
    <>
      <TopicHeading />
      <div class="row">
        <ColumnChoice label="Compare by" choices={choices} />
        <PeriodChoice by={by} />
        <SourceChoice />
      </div>
      <Loaded
        load={async () => ({
          wording: await explorer.wording(topic, column, { period, cluster }),
          topic,
          column,
        })}
        keys={[explorer, topic, column, period, cluster]}
      >
        {(loaded) => <Groups {...loaded} />}
      </Loaded>
    </>
  );
}
