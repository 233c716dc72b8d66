import { Loaded } from '../../src/views/parts/widgets.tsx';
import type { Settings } from '../../src/project/data.ts';
import type { Unmatched } from '../worker/word-lists.ts';
import { seededCount, seedListOf, splitStopWord, toggleEntry, toggleSeed } from './edits.ts';
import { project, settings } from './state.ts';
import { session } from './worker.ts';

const SHOWN = 4;
const EFFECTS = {
  stopWords: 'nothing is removed',
  keepWords: 'nothing is kept',
  joinPhrases: 'nothing is joined',
  userWords: 'it changes nothing',
};

export function isListedIn(given: Settings, item: Unmatched): boolean {
  const list = item.option === 'seedWords' ? seedListOf(given, item.topic).words : given.text[item.option];
  return list?.includes(item.entry) ?? false;
}

const isRunOfWords = ({ option, entry }: Unmatched) => option === 'stopWords' && /\s/.test(entry);

/** A ready-made list has many words to remove that the texts lack, and they do no harm. */
const isHarmless = (item: Unmatched) => item.option === 'stopWords' && !isRunOfWords(item);

function Entry({ item }: { item: Unmatched }) {
  const quoted = (
    <>
      “<bdi>{item.entry}</bdi>”
    </>
  );
  const takeOut = () =>
    item.option === 'seedWords' ? toggleSeed(item.topic, item.entry) : toggleEntry(item.option, item.entry);
  return (
    <li>
      {item.option === 'seedWords' ? (
        <>
          {quoted} cannot seed topic {item.topic}: no text has it, or it is a removed word.
        </>
      ) : (
        <>
          No text has {isRunOfWords(item) && 'the phrase '}
          {quoted}, so {EFFECTS[item.option]}.
        </>
      )}{' '}
      {isRunOfWords(item) ? (
        <button class="link" onClick={() => splitStopWord(item.entry)}>
          Remove each of its words
        </button>
      ) : (
        <button class="link" onClick={takeOut}>
          Take it off the list
        </button>
      )}
    </li>
  );
}

function Entries({ items }: { items: readonly Unmatched[] }) {
  if (items.length === 0) return null;
  const ordered = items.toSorted((a, b) => Number(isHarmless(a)) - Number(isHarmless(b)));
  return (
    <div class="unmatched" role="status">
      <ul>
        {ordered.slice(0, SHOWN).map((item) => (
          <Entry key={JSON.stringify(item)} item={item} />
        ))}
      </ul>
      {items.length > SHOWN &&
        `${(items.length - SHOWN).toLocaleString('en')} more of your entries match nothing.`}
    </div>
  );
}

/** The seed words, phrases and words to remove that match nothing in the texts, as far as `shows` picks them. */
export function UnmatchedWords({ shows }: { shows: (item: Unmatched) => boolean }) {
  const now = settings.value;
  const { stopWords = [], keepWords = [], joinPhrases = [] } = now.text;
  if (!project.value || seededCount(now) + stopWords.length + keepWords.length + joinPhrases.length === 0)
    return null;
  return (
    <Loaded
      isQuiet
      // Texts that cannot be prepared are reported by the preview and by the fit.
      load={() => session.unmatched().catch(() => [])}
      keys={[project.value.source, JSON.stringify([now.text, now.fit.seedWords])]}
    >
      {(items) => <Entries items={items.filter((item) => isListedIn(now, item) && shows(item))} />}
    </Loaded>
  );
}

/** Those of a fit's own entries that did nothing, and that its maker would want to know of. The fit's notes name its seeds. */
export function UnmatchedInFit({ applied }: { applied: Settings }) {
  return (
    <UnmatchedWords
      shows={(item) => isListedIn(applied, item) && !isHarmless(item) && item.option !== 'seedWords'}
    />
  );
}
