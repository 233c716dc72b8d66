// The forms, made from the library's tables of options. An option has a field if it has a label.
import type { Option, OptionTable } from '../../src/core/options.ts';
import { READ_OPTIONS } from '../../src/formats/read/options.ts';
import { FIT_OPTIONS } from '../../src/models/fit-options.ts';
import { METHODS } from '../../src/models/registry.ts';
import {
  formatSeedLine,
  hasWords,
  parseSeedLine,
  type SeedWords,
  toSeedLists,
  toSeedWords,
} from '../../src/models/seed-lists.ts';
import type { Settings } from '../../src/project/data.ts';
import { METHOD_SETTING, methodSetting, usesOption } from '../../src/project/method-setting.ts';
import { TEXT_OPTIONS } from '../../src/text/options.ts';
import { findTopics } from './actions.ts';
import { faultyOption } from './faulty-field.ts';
import { Amount, Check, Choice, entriesOf, OneFile, Text, Words } from './fields.tsx';
import { readAgain, refused, retryRefused, unapplied } from './opening.ts';
import { change, project, settings, task } from './state.ts';
import { UnmatchedWords } from './unmatched.tsx';

interface FieldProps {
  readonly option: Option;
  readonly value: unknown;
  readonly onChange: (value: unknown) => void;
}

/** A list of the labelled values. '' stands for leaving the option out. */
function ChoiceField({ option: { type, label, valueLabels }, value = '', onChange }: FieldProps) {
  const parse = (key: string) => (key === '' ? undefined : type.entry === 'switch' ? key === 'true' : key);
  return (
    <Choice
      label={label!}
      options={Object.entries(valueLabels!)}
      value={String(value)}
      onChange={(key) => onChange(parse(key))}
    />
  );
}

/** Says which topic each line will seed, since a blank line skips one. */
function SeedsField({ option: { label, placeholder }, value, onChange }: FieldProps) {
  const lists = toSeedLists(value as SeedWords | undefined);
  const places = lists.flatMap((list, k) => (hasWords(list) ? `${k}: ${list.name || list.words[0]}` : []));
  function read(text: string): void {
    const lines = text.trim() ? text.trimEnd().split('\n') : [];
    onChange(toSeedWords(lines.map((line) => parseSeedLine(line, entriesOf))));
  }
  return (
    <>
      <Text
        label={label!}
        placeholder={placeholder}
        rows={3}
        value={lists.map(formatSeedLine).join('\n')}
        onChange={read}
      />
      {places.length > 0 && (
        <p class="hint">
          A blank line skips a topic. Topic <bdi>{places.join('; topic ')}</bdi>.
        </p>
      )}
    </>
  );
}

function Field({ option, value = option.default, onChange }: FieldProps) {
  const { type, label = '', valueLabels = {} } = option;
  // Beside a box that turns learning on, an empty field stands for a fixed default.
  const placeholder = option.placeholder ?? (valueLabels.auto ? option.defaultText : undefined);
  const amount = (name: string, cleared?: unknown) => (
    <Amount
      label={name}
      placeholder={placeholder}
      range={type.range!}
      value={typeof value === 'number' ? value : undefined}
      onChange={(number) => onChange(number ?? cleared)}
    />
  );
  switch (type.entry) {
    case 'number':
      return amount(label);
    case 'switch or number':
      return (
        <>
          <Check label={label} value={Boolean(value) || value === 0} onChange={onChange} />
          {(Boolean(value) || value === 0) && amount(valueLabels.number, true)}
        </>
      );
    case 'number or auto':
    case 'prior':
      return (
        <>
          <Check
            label={valueLabels.auto}
            value={value === 'auto'}
            onChange={(isOn) => onChange(isOn ? 'auto' : undefined)}
          />
          {value !== 'auto' && amount(label)}
        </>
      );
    case 'file':
      return <OneFile label={label} value={value as File | undefined} onChange={onChange} />;
    case 'words':
      return (
        <Words
          label={label}
          placeholder={placeholder}
          value={(value ?? []) as string[]}
          onChange={onChange}
        />
      );
    case 'word lists':
      return <SeedsField option={option} value={value} onChange={onChange} />;
    default:
      if (option.valueLabels) return <ChoiceField option={option} value={value} onChange={onChange} />;
      if (type.entry === 'switch') return <Check label={label} value={value === true} onChange={onChange} />;
      return (
        <Text
          label={label}
          placeholder={placeholder}
          value={String((value as string | undefined) ?? '')}
          onChange={(text) => onChange(text || undefined)}
        />
      );
  }
}

/** The fields of a table's options that `shows` picks. */
function fieldsOf(
  table: OptionTable,
  values: object,
  set: (name: string, value: unknown) => void,
  shows: (name: string) => boolean = () => true,
) {
  return Object.entries(table)
    .filter(([name, { label }]) => label && shows(name))
    .map(([name, option]) => (
      <div key={name} class={faultyOption.value === name ? 'option faulty' : 'option'}>
        <Field
          option={option}
          value={(values as Record<string, unknown>)[name]}
          onChange={(value) => set(name, value)}
        />
        {option.type.entry.startsWith('word') && <UnmatchedWords shows={(item) => item.option === name} />}
      </div>
    ));
}

const setter = (part: keyof Settings) => (name: string, value: unknown) => change(part, { [name]: value });

export function FindTopics() {
  const stuck = refused.value !== undefined && !task.value;
  return (
    <form class="find" onSubmit={(event) => (event.preventDefault(), void findTopics())}>
      {fieldsOf(FIT_OPTIONS, settings.value.fit, setter('fit'), (name) => name === 'topics')}
      <button class="primary" disabled={stuck}>
        Find topics
      </button>
    </form>
  );
}

export function TextOptions() {
  return (
    <details>
      <summary>Text options</summary>
      <div class="stack">{fieldsOf(TEXT_OPTIONS, settings.value.text, setter('text'))}</div>
    </details>
  );
}

const AUTO_ADVICE =
  'LDA, or for short texts a mixture with one topic a text, if that predicts their words as well.';

export function ModelOptions() {
  const { fit } = settings.value;
  const method = methodSetting(fit);
  const isShown = (name: string) => name !== 'topics' && name !== 'method' && usesOption(method, name);
  return (
    <details>
      <summary>Model options</summary>
      <div class="stack">
        <Field option={METHOD_SETTING} value={method} onChange={(name) => setter('fit')('method', name)} />
        <p class="hint">{method === 'auto' ? AUTO_ADVICE : METHODS[method].advice}</p>
        {fieldsOf(FIT_OPTIONS, fit, setter('fit'), isShown)}
      </div>
    </details>
  );
}

export function ReadingOptions() {
  const options = refused.value ?? unapplied.value ?? project.value?.reading;
  if (!options)
    return project.value ? (
      <p class="hint">
        This project has its texts, but not their files. To read those in another way, choose them again.
      </p>
    ) : null;
  const retry = refused.value ? retryRefused : readAgain;
  // Another format has other columns.
  const set = (name: string, value: unknown) =>
    void retry({
      ...options,
      ...(name === 'format' && { textColumn: undefined, idColumn: undefined }),
      [name]: value,
    });
  // Once a table is read, its text columns are chosen in the preview.
  const isShown = (name: string) => name !== 'textColumn' || refused.value !== undefined;
  return (
    <details open={refused.value && true}>
      <summary>{refused.value ? 'Try reading the new files another way' : 'How the files are read'}</summary>
      <div class="fields">{fieldsOf(READ_OPTIONS, options, set, isShown)}</div>
      {unapplied.value && !refused.value && (
        <p class="notice fault">
          The last change could not be used. The texts are still as they were read before.
        </p>
      )}
    </details>
  );
}
