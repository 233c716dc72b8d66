// A project's corpus, which is built once for each set of text options.
import { throwIfAborted, WebtopicsError } from '../core/errors.ts';
import { option, say } from '../core/messages.ts';
import type { Corpus } from '../corpus/corpus.ts';
import type { Tokenizer } from '../corpus/text-settings.ts';
import type { ModelData } from '../models/index.ts';
import { createModel, modelData } from '../models/model.ts';
import { buildCorpus } from '../text/build.ts';
import { ownTokenizers } from '../text/settings.ts';
import type { ProjectData, Rows, Settings, Texts } from './data.ts';

/** A corpus, with the rows and the text options that it is of: their JSON, and the tokeniser that JSON leaves out. */
interface Prepared {
  readonly documents: Rows;
  readonly key: string;
  readonly tokenizer?: Tokenizer;
  readonly corpus: Promise<Corpus>;
  /** While it is being built. */
  control?: AbortController;
}

/** Waits for a promise, or until the signal is aborted. */
function untilAborted<T>(
  promise: Promise<T>,
  signal: AbortSignal | undefined,
  onAbort: () => void,
): Promise<T> {
  if (!signal) return promise;
  let stop!: () => void;
  const aborted = new Promise<void>((resolve) =>
    signal.addEventListener('abort', (stop = () => resolve(onAbort()))),
  );
  return Promise.race([promise, aborted])
    .finally(() => signal.removeEventListener('abort', stop))
    .then(() => {
      throwIfAborted(signal);
      return promise;
    });
}

/** Records the columns that a table's text came from, so that a model reads the same ones of another table. */
export function recordColumns(
  { text }: Pick<ModelData, 'text'>,
  source: Omit<Texts, 'documents'>,
  from?: ModelData,
): void {
  const { columns, textColumns } = source;
  const isTable =
    columns.length > 1 && textColumns.length > 0 && textColumns.every((name) => columns.includes(name));
  const names = isTable ? textColumns : from?.text?.columns;
  // In place, since the settings object is also the key to a user's tokeniser.
  if (text && names) Object.assign(text, { columns: names });
}

export class Preparer {
  #prepared?: Prepared;

  constructor(data: ProjectData) {
    const { fit: made, source } = data;
    if (!made || source.kind === 'counts') return;
    const { text } = made.settings;
    // A corpus from a tokeniser that is gone is not what the built-in one would give.
    if (made.corpus.text?.ownTokenizer && !text.tokenizer && !data.lacksTokenizer) return;
    this.#prepared = {
      documents: source.documents,
      key: JSON.stringify(text),
      tokenizer: text.tokenizer,
      corpus: Promise.resolve(made.corpus),
    };
  }

  /** The corpus that the present text options give. `from` is the model that the first fit continues. */
  async corpus(data: ProjectData, from?: ModelData, signal?: AbortSignal): Promise<Corpus> {
    throwIfAborted(signal);
    const { nextSource: source = data.source, settings, lacksTokenizer } = data;
    if (source.kind === 'counts') return source.corpus;
    const [key, { tokenizer }] = [JSON.stringify(settings.text), settings.text];
    const { documents } = source;
    const known = this.#prepared?.documents === documents ? this.#prepared : undefined;
    // A build that another call began is left running for that call.
    const isKnown = known?.key === key && known.tokenizer === tokenizer && !known.control?.signal.aborted;
    if (isKnown && (!lacksTokenizer || data.fit?.corpus.text?.ownTokenizer))
      return untilAborted(known.corpus, signal, () => {});
    if (lacksTokenizer)
      throw new WebtopicsError(
        'invalid-option',
        say`This project's texts were cut by a tokeniser of your own, which its file cannot hold, so they cannot be prepared again. Open it with ${option('tokenizer')}.`,
      );
    this.stop();
    const control = new AbortController();
    const corpus = buildCorpus(documents, { ...settings.text, signal: control.signal }).then((built) => {
      recordColumns(built, source, from);
      prepared.control = undefined;
      return built;
    });
    const prepared: Prepared = (this.#prepared = { documents, key, tokenizer, control, corpus });
    corpus.catch(() => this.#prepared === prepared && (this.#prepared = undefined));
    return untilAborted(corpus, signal, () => prepared.control?.abort());
  }

  stop(): void {
    this.#prepared?.control?.abort();
  }
}

/** Puts the user's tokeniser back wherever the project had it. */
export function withTokenizer<Documents extends Rows>(
  data: ProjectData<Documents>,
  tokenizer: Tokenizer,
): ProjectData<Documents> {
  const { lacksTokenizer, ...restored } = data;
  const text = data.fit?.model.text;
  if (!lacksTokenizer && !text?.ownTokenizer)
    throw new WebtopicsError(
      'invalid-option',
      say`This project uses the built-in tokeniser. Leave out ${option('tokenizer')}.`,
    );
  const restore = (settings: Settings) => ({ ...settings, text: { ...settings.text, tokenizer } });
  if (lacksTokenizer) restored.settings = restore(data.settings);
  if (data.fit && text?.ownTokenizer) {
    ownTokenizers.set(text, tokenizer);
    const model = createModel(modelData(data.fit.model), { tokenizer });
    restored.fit = { ...data.fit, model, settings: restore(data.fit.settings) };
  }
  return restored;
}
