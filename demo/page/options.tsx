import { knownLanguages } from '../../src/text/languages/scripts.ts';
import type { Settings } from '../project/settings.ts';
import { findTopics } from './actions.ts';
import { Amount, Check, Choice, entriesOf, Text, Words } from './fields.tsx';
import { refused } from './opening.ts';
import { change, project, settings, task } from './state.ts';

/** The props that tie a field to one setting. */
function bound<Part extends keyof Settings, Name extends keyof Settings[Part]>(part: Part, name: Name) {
  return {
    value: settings.value[part][name],
    onChange: (value: Settings[Part][Name]) =>
      change(part, { [name]: value } as unknown as Partial<Settings[Part]>),
  };
}

export function FindTopics() {
  const stuck = !project.value && refused.value !== undefined && !task.value;
  return (
    <form class="find" onSubmit={(event) => (event.preventDefault(), void findTopics())}>
      <Amount label="Number of topics" range={{ min: 1 }} {...bound('fit', 'topics')} />
      <button class="primary" disabled={stuck}>
        Find topics
      </button>
    </form>
  );
}

const names = new Intl.DisplayNames('en', { type: 'language' });
const LANGUAGES = [
  ['auto', 'Detect it'] as const,
  ...knownLanguages()
    .map((code) => [code, names.of(code) ?? code] as const)
    .toSorted(([, a], [, b]) => a.localeCompare(b)),
];

export function TextOptions() {
  return (
    <details>
      <summary>Text options</summary>
      <div class="stack">
        <Check label="Cut long texts into passages" {...bound('text', 'passages')} />
        {settings.value.text.passages && (
          <Amount
            label="Words in a passage"
            placeholder="200"
            range={{ min: 1 }}
            {...bound('text', 'passageWords')}
          />
        )}
        <Check label="Find phrases, such as “united states”" {...bound('text', 'phrases')} />
        <Check label="Count a word’s forms as one" {...bound('text', 'stem')} />
        <Check label="Ignore duplicate texts" {...bound('text', 'dropDuplicates')} />
        <Check label="Remove the language’s stop words" {...bound('text', 'builtInStopWords')} />
        <Choice label="Language" options={LANGUAGES} {...bound('text', 'language')} />
        <Words
          label="Words to remove"
          placeholder="With commas between them"
          {...bound('text', 'stopWords')}
        />
        <Words label="Words to keep" {...bound('text', 'keepWords')} />
        <Words label="Phrases to join" {...bound('text', 'joinPhrases')} />
        <p class="hint">Keep only the words that are in this many documents:</p>
        <div class="pair">
          <Amount label="Fewest documents" range={{ min: 1 }} {...bound('text', 'minDocuments')} />
          <Amount
            label="Largest share"
            placeholder="0 to 1"
            range={{ min: 0, max: 1, step: 'any' }}
            {...bound('text', 'maxDocumentShare')}
          />
        </div>
      </div>
    </details>
  );
}

const BACKENDS = {
  auto: 'The fastest here',
  webgpu: 'WebGPU',
  wasm: 'WebAssembly',
  reference: 'The slow reference',
};

const METHODS: Record<Settings['fit']['method'], readonly [name: string, use: string]> = {
  cvb0: ['LDA (recommended)', 'Collapsed variational Bayes: quick, and it gives good topics on most texts.'],
  gibbs: ['LDA, Gibbs sampling', 'The kind of method that MALLET uses. It takes longer.'],
  vb: ['LDA, variational Bayes', 'The original method, as in scikit-learn.'],
  online: ['LDA, online', 'It learns from a batch of documents at a time, as gensim does.'],
  em: ['PLSA', 'The forerunner of LDA, without priors.'],
  ratm: [
    'RATM, by sentence',
    'It gives each sentence its own topics, and shows how they flow through a text.',
  ],
};

function Tunable({
  name,
  label,
  learn,
  max,
}: {
  name: 'alpha' | 'eta' | 'temperature';
  label: string;
  learn: string;
  max?: number;
}) {
  const { value, onChange } = bound('fit', name);
  return (
    <>
      <Check
        label={learn}
        value={value === 'auto'}
        onChange={(auto) => onChange(auto ? 'auto' : undefined)}
      />
      {value !== 'auto' && (
        <Amount
          label={label}
          placeholder="default"
          range={{ min: 0, max, step: 'any' }}
          value={value}
          onChange={onChange}
        />
      )}
    </>
  );
}

export function ModelOptions() {
  const { method, seedWords } = settings.value.fit;
  const methods = Object.entries(METHODS).map(([id, [name]]) => [id as typeof method, name] as const);
  const backends = Object.entries(BACKENDS) as [keyof typeof BACKENDS, string][];
  return (
    <details>
      <summary>Model options</summary>
      <div class="stack">
        <Choice label="Model" options={methods} {...bound('fit', 'method')} />
        <p class="hint">{METHODS[method][1]}</p>
        {method === 'em' ? (
          <Tunable
            name="temperature"
            label="Temperature"
            learn="Choose the temperature on held-out words"
            max={1}
          />
        ) : (
          <>
            <Tunable
              name="alpha"
              label="Alpha: lower gives a text fewer topics"
              learn="Learn alpha from the texts"
            />
            <Tunable
              name="eta"
              label="Eta: lower gives a topic fewer words"
              learn="Learn eta from the texts"
            />
          </>
        )}
        {method === 'ratm' && (
          <Amount
            label="Sentences to look back"
            placeholder="3"
            range={{ min: 0 }}
            {...bound('fit', 'window')}
          />
        )}
        <Text
          label="Seed words: a line for each topic"
          placeholder="tax, budget, deficit"
          rows={3}
          value={seedWords.map((list) => list.join(', ')).join('\n')}
          onChange={(text) =>
            change('fit', { seedWords: text.trim() ? text.trimEnd().split('\n').map(entriesOf) : [] })
          }
        />
        <div class="pair">
          <Amount label="Most passes" range={{ min: 1 }} {...bound('fit', 'maxPasses')} />
          <Amount label="Random seed" placeholder="default" range={{ min: 0 }} {...bound('fit', 'seed')} />
        </div>
        <Choice label="Run on" options={backends} {...bound('fit', 'backend')} />
      </div>
    </details>
  );
}
