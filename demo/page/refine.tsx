import { useState } from 'preact/hooks';
import { type Editors, topicName, useBoard } from '../../src/views/board.ts';
import { seedListOf, setSeeds, toggleEntry, toggleSeed } from './edits.ts';
import { entriesOf, Text } from './fields.tsx';
import { BranchActions, CutActions, MergeOrSplit } from './regroup.tsx';
import { project, rename, settings } from './state.ts';

function TopicName({ topic }: { topic: number }) {
  const board = useBoard();
  return (
    <div class="topic-heading">
      <h2>
        <span class="number">{topic}</span>
      </h2>
      <input
        key={topic}
        class="topic-name"
        dir="auto"
        aria-label={`Name of topic ${topic}`}
        maxLength={120}
        defaultValue={board.names.value[topic]}
        placeholder={`${topicName(board, topic)}  (click to name it)`}
        onInput={(event) => rename(topic, event.currentTarget.value)}
      />
    </div>
  );
}

function WordActions({ topic, word }: { topic: number; word: string }) {
  const [phrase, setPhrase] = useState(word);
  const { text } = settings.value;
  const seeds = seedListOf(settings.value, topic).words;
  const hasText = project.value?.source.kind === 'texts';
  function join(event: Event): void {
    event.preventDefault();
    if (!text.joinPhrases?.includes(phrase.trim())) toggleEntry('joinPhrases', phrase.trim());
    setPhrase(word);
  }
  return (
    <>
      <div class="row">
        {hasText && (
          <button
            class="pill"
            aria-pressed={text.stopWords?.includes(word) ?? false}
            onClick={() => toggleEntry('stopWords', word)}
          >
            Remove this word
          </button>
        )}
        <button class="pill" aria-pressed={seeds.includes(word)} onClick={() => toggleSeed(topic, word)}>
          Seed this topic with it
        </button>
      </div>
      {hasText && (
        <form class="row" onSubmit={join}>
          <input
            aria-label="Phrase"
            dir="auto"
            size={18}
            value={phrase}
            onInput={(event) => setPhrase(event.currentTarget.value)}
          />
          <button class="pill" disabled={phrase.trim() === word || !phrase.trim()}>
            Join as a phrase
          </button>
          <span class="hint">Type the whole phrase first.</span>
        </form>
      )}
    </>
  );
}

function TopicActions({ topic }: { topic: number }) {
  return (
    <Text
      key={topic}
      label="Seed words, which steer this topic at the next refit"
      placeholder="With commas between them"
      value={seedListOf(settings.value, topic).words.join(', ')}
      onChange={(text) => setSeeds(topic, { words: entriesOf(text) })}
    />
  );
}

export const editors: Editors = {
  TopicName,
  WordActions,
  TopicActions,
  MergeOrSplit,
  BranchActions,
  CutActions,
};
