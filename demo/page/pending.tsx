import { indices } from '../../src/core/arrays.ts';
import { counted } from '../../src/core/units.ts';
import { formatSeedLine } from '../../src/models/seed-lists.ts';
import { type ChangedOption, changedOptions, needsFreshFit } from '../../src/project/changes.ts';
import type { Settings } from '../../src/project/data.ts';
import { METHOD_SETTING } from '../../src/project/method-setting.ts';
import { ALL_OPTIONS, fieldName } from '../worker/wording.ts';
import { findTopics } from './actions.ts';
import { seededCount, seedListOf, setSeeds, toggleEntry, type WordList } from './edits.ts';
import { takeBackReading } from './opening.ts';
import { change, project, settings } from './state.ts';
import { isListedIn, UnmatchedWords } from './unmatched.tsx';

interface Change {
  readonly label: string;
  readonly undo: () => void;
}

function listChanges(
  list: WordList,
  now: Settings,
  then: Settings,
  verbs: readonly [string, string],
): Change[] {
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

function seedChanges(now: Settings, then: Settings): Change[] {
  const lineOf = (all: Settings, k: number) => formatSeedLine(seedListOf(all, k));
  return indices(Math.max(seededCount(now), seededCount(then)))
    .filter((k) => lineOf(now, k) !== lineOf(then, k))
    .map((k) => ({
      label: `Seed topic ${k} with ${lineOf(now, k) || 'nothing'}`,
      undo: () => setSeeds(k, seedListOf(then, k)),
    }));
}

function describeOption(name: string, value: unknown): string {
  if (name === 'topics' && typeof value === 'number') return counted(value, 'topic');
  const { valueLabels } = name === 'method' ? METHOD_SETTING : ALL_OPTIONS[name];
  const field = fieldName(name) ?? name;
  if (value === undefined) return `${field}: default`;
  if (typeof value === 'boolean') return `${field}: ${value ? 'on' : 'off'}`;
  if (typeof value === 'number' || value === 'auto') return `${field}: ${value}`;
  return `${field}: ${typeof value === 'string' ? (valueLabels?.[value] ?? value) : 'changed'}`;
}

/** The options whose changes are listed entry by entry. */
const LISTS = new Set(['stopWords', 'joinPhrases', 'seedWords']);

/** What differs between the forms and the settings of the fit. */
function changesSince(then: Settings): Change[] {
  const now = settings.value;
  const optionChange = ({ part, name }: ChangedOption): Change => ({
    label: describeOption(name, Reflect.get(now[part], name)),
    undo: () => change(part, { [name]: Reflect.get(then[part], name) }),
  });
  return [
    ...(project.value?.isReadAgain
      ? [{ label: 'Texts read in another way', undo: () => void takeBackReading() }]
      : []),
    ...listChanges('stopWords', now, then, ['Remove', 'Bring back']),
    ...listChanges('joinPhrases', now, then, ['Join', 'Split']),
    ...seedChanges(now, then),
    ...changedOptions(now, then)
      .filter(({ name }) => !LISTS.has(name))
      .map(optionChange),
  ];
}

const SHOWN_CHANGES = 8;

export function PendingChanges({ applied }: { applied: Settings }) {
  const changes = changesSince(applied);
  if (changes.length === 0) return null;
  const isFresh = needsFreshFit(settings.value, applied) || project.value!.hasOtherColumns;
  return (
    <section class="pending row" aria-label="Changes for the next refit">
      <UnmatchedWords shows={(item) => !isListedIn(applied, item)} />
      {changes.slice(-SHOWN_CHANGES).map(({ label, undo }) => (
        <button key={label} class="pill" title="Take this change back" onClick={undo}>
          <bdi>{label}</bdi> <span aria-hidden="true">×</span>
        </button>
      ))}
      {changes.length > SHOWN_CHANGES && <span class="hint">and {changes.length - SHOWN_CHANGES} more</span>}
      <span class="hint last">
        {isFresh ? 'This starts afresh, so the topics will differ.' : 'Topics keep their numbers and names.'}
      </span>
      <button class="primary" onClick={() => void findTopics(!isFresh)}>
        {isFresh ? 'Refit afresh' : 'Refit'}
      </button>
    </section>
  );
}
