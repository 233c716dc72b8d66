import { counted } from '../../src/core/units.ts';
import type { ComponentChildren } from 'preact';
import { Loaded } from '../../src/views/parts/widgets.tsx';
import type { Preview } from '../worker/preview.ts';
import { EarlierWork } from './earlier-work.tsx';
import { hasPasted, refused, SAMPLE_FILE } from './opening.ts';
import { FindTopics, ModelOptions, TextOptions } from './options.tsx';
import { ReadingOptions } from './options.tsx';
import { toggleEntry } from './edits.ts';
import { Chooser, SampleCredit, SourceTable } from './source.tsx';
import { project, settings } from './state.ts';
import { fault, session } from './worker.ts';

function Tokens({ text, tokens }: Preview['samples'][number]) {
  const pieces: ComponentChildren[] = [];
  let done = 0;
  for (const { start, end, reason } of tokens) {
    const between = text.slice(done, start);
    const token = text.slice(start, (done = end));
    const why = reason === 'unknown' ? 'rare or common' : reason?.replace('-', ' ');
    pieces.push(between, why ? <s title={`Removed: ${why}`}>{token}</s> : <mark>{token}</mark>);
  }
  return (
    <p class="tokens" dir="auto">
      {pieces}
      {text.slice(done)}
    </p>
  );
}

function Prepared({ preview: { lines, words, samples, language } }: { preview: Preview }) {
  const { stopWords = [] } = settings.value.text;
  const editable = samples.length > 0;
  return (
    <>
      <ul class="summary">
        {lines.map((line) => (
          <li key={line} class={line.startsWith('Removed') ? 'removal' : undefined}>
            {line}
          </li>
        ))}
      </ul>
      <h3>
        Commonest words{' '}
        {editable && <span class="hint">Click one that says nothing about a topic to remove it</span>}
      </h3>
      <div class="row words" lang={language}>
        {[
          ...words.filter(([word]) => !stopWords.includes(word)),
          ...stopWords.slice(-20).map((word) => [word] as const),
        ].map(([word, count]) => (
          <button
            key={word}
            class="pill"
            disabled={!editable}
            onClick={() => toggleEntry('stopWords', word)}
            title={count ? undefined : 'Removed. Click to bring it back.'}
          >
            {count ? (
              <>
                <bdi>{word}</bdi> <span class="hint">{Math.round(count).toLocaleString('en')}</span>
              </>
            ) : (
              <s>{word}</s>
            )}
          </button>
        ))}
      </div>
      {editable && (
        <h3>
          How the texts are read <span class="hint">Marked words are kept, and struck ones removed</span>
        </h3>
      )}
      <div class="stack" lang={language}>
        {samples.map((sample, i) => (
          <Tokens key={i} {...sample} />
        ))}
      </div>
    </>
  );
}

function Welcome() {
  return (
    <section class="panel stack first welcome">
      <h2>What are your texts about?</h2>
      <p>
        webtopics finds the themes that run through reviews, survey answers, articles or books, in any
        language. It works in this browser, and your texts never leave your device.
      </p>
      <Chooser />
      <ReadingOptions />
      <SampleCredit />
    </section>
  );
}

export function TextsScreen() {
  const open = project.value;
  return (
    <div class="setup">
      {open ? (
        <section class="panel stack first">
          <h2>
            <bdi>{open.name}</bdi>{' '}
            <span class="hint">
              {counted(open.source.texts, open.source.kind === 'texts' ? 'text' : 'document')}
            </span>
          </h2>
          <SourceTable source={open.source} />
          {open.firstFile === SAMPLE_FILE && <SampleCredit />}
          <ReadingOptions />
          <Chooser />
        </section>
      ) : (
        <Welcome />
      )}
      <section class="panel stack controls" aria-label="Settings">
        <FindTopics />
        <p class="hint">
          {open || refused.value || hasPasted.value
            ? 'Any number will do to begin with. Afterwards, “How many?” compares several for you.'
            : 'Until you add texts of your own, this runs on the sample.'}
        </p>
        {open?.source.kind === 'texts' && <TextOptions />}
        <ModelOptions />
      </section>
      <div class="stack rest">
        {open && (
          <section class="panel stack">
            <h2>Words</h2>
            <Loaded
              key={open.source}
              shownError={fault.value}
              load={() => session.preview()}
              keys={[JSON.stringify(settings.value.text)]}
            >
              {(loaded) => <Prepared preview={loaded} />}
            </Loaded>
          </section>
        )}
        <EarlierWork />
      </div>
    </div>
  );
}
