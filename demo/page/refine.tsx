import { useState } from 'preact/hooks';
import { indices } from '../../src/core/arrays.ts';
import { type Editors, topicName, useBoard } from '../../src/views/board.ts';
import type { Settings } from '../../src/project/data.ts';
import type { OptionTable } from '../../src/core/options.ts';
import { FIT_OPTIONS } from '../../src/models/fit-options.ts';
import {
  formatSeedLine,
  hasWords,
  type SeedList,
  toSeedLists,
  toSeedWords,
} from '../../src/models/seed-lists.ts';
import { methodSetting } from '../../src/project/method-setting.ts';
import { TEXT_OPTIONS } from '../../src/text/options.ts';
import { findTopics } from './actions.ts';
import { entriesOf, Text } from './fields.tsx';
import { takeBackReading } from './opening.ts';
import { BranchActions, CutActions, MergeOrSplit } from './regroup.tsx';
import { change, project, rename, replaceSettings, settings } from './state.ts';

type List = 'stopWords' | 'joinPhrases';

const toggled = (entry: string, list: readonly string[] = []) =>
  list.includes(entry) ? list.filter((other) => other !== entry) : [...list, entry];

export function toggleEntry(list: List, entry: string): void {
  change('text', { [list]: toggled(entry, settings.value.text[list]) });
}

const NO_SEEDS: SeedList = { name: '', words: [] };
const listOf = ({ fit }: Settings, topic: number) => toSeedLists(fit.seedWords).at(topic) ?? NO_SEEDS;
const seedsOf = (all: Settings, topic: number) => listOf(all, topic).words;
const seededCount = ({ fit }: Settings) => toSeedLists(fit.seedWords).length;

function setSeeds(topic: number, words: readonly string[], name = listOf(settings.value, topic).name): void {
  const lists = indices(Math.max(topic + 1, seededCount(settings.value))).map((k) =>
    k === topic ? { name, words } : listOf(settings.value, k),
  );
  const last = lists.findLastIndex(hasWords);
  change('fit', { seedWords: toSeedWords(lists.slice(0, last + 1)) });
}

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
  const seeds = seedsOf(settings.value, topic);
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
        <button
          class="pill"
          aria-pressed={seeds.includes(word)}
          onClick={() => setSeeds(topic, toggled(word, seeds))}
        >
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
      value={seedsOf(settings.value, topic).join(', ')}
      onChange={(text) => setSeeds(topic, entriesOf(text))}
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

interface Change {
  readonly label: string;
  readonly undo: () => void;
}

function listChanges(list: List, now: Settings, then: Settings, verbs: readonly [string, string]): Change[] {
  return [
    [now, then],
    [then, now],
  ].flatMap(([one, other], i) => {
    const known = new Set(other.text[list]);
    return (one.text[list] ?? [])
      .filter((entry) => !known.has(entry))
      .map((entry) => ({ label: `${verbs[i]} “${entry}”`, undo: () => toggleEntry(list, entry) }));
  });
}

/** An option that is left out equals its default, or an empty list. */
function differ(table: OptionTable, ...both: Record<string, unknown>[]): boolean {
  return Object.entries(table).some(([name, option]) => {
    const [a, b] = both.map((options) => JSON.stringify(options[name] ?? option.default ?? []));
    return a !== b;
  });
}

/** What differs between the forms and the settings of the fit. */
function changesSince(then: Settings): Change[] {
  const now = settings.value;
  const seeded = indices(Math.max(seededCount(now), seededCount(then))).filter(
    (k) => formatSeedLine(listOf(now, k)) !== formatSeedLine(listOf(then, k)),
  );
  const { stopWords, joinPhrases } = now.text;
  const { topics, seedWords } = now.fit;
  const [text, fit] = [
    { ...then.text, stopWords, joinPhrases },
    { ...then.fit, topics, seedWords },
  ];
  return [
    ...(project.value?.isReadAgain
      ? [{ label: 'Texts read in another way', undo: () => void takeBackReading() }]
      : []),
    ...listChanges('stopWords', now, then, ['Remove', 'Bring back']),
    ...listChanges('joinPhrases', now, then, ['Join', 'Split']),
    ...seeded.map((k) => ({
      label: `Seed topic ${k} with ${formatSeedLine(listOf(now, k)) || 'nothing'}`,
      undo: () => setSeeds(k, seedsOf(then, k), listOf(then, k).name),
    })),
    ...(differ(TEXT_OPTIONS, text, now.text) ||
    differ(
      FIT_OPTIONS,
      { ...fit, method: methodSetting(fit) },
      { ...now.fit, method: methodSetting(now.fit) },
    )
      ? [{ label: 'Changed options', undo: () => replaceSettings({ text, fit }) }]
      : []),
  ];
}

const SHOWN_CHANGES = 8;

export function PendingChanges({ applied }: { applied: Settings }) {
  const changes = changesSince(applied);
  if (changes.length === 0) return null;
  return (
    <section class="pending row" aria-label="Changes for the next refit">
      {changes.slice(-SHOWN_CHANGES).map(({ label, undo }) => (
        <button key={label} class="pill" title="Take this change back" onClick={undo}>
          <bdi>{label}</bdi> <span aria-hidden="true">×</span>
        </button>
      ))}
      {changes.length > SHOWN_CHANGES && <span class="hint">and {changes.length - SHOWN_CHANGES} more</span>}
      <span class="hint last">Topics keep their numbers and names.</span>
      <button class="primary" onClick={() => void findTopics(true)}>
        Refit
      </button>
    </section>
  );
}
