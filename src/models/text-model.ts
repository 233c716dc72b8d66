// A model that imports neither a compiled backend nor a language pack, so that it bundles small.
import { checkKeys, invalidOption } from '../core/checks.ts';
import { WebtopicsError } from '../core/errors.ts';
import { Pacer } from '../core/pacer.ts';
import { isCorpus } from '../corpus/corpus.ts';
import { createReferenceEngine } from '../engine/reference/index.ts';
import { type EncoderOptions, encoderWithPacks } from '../text/encode.ts';
import type { LanguagePack } from '../text/languages/pack.ts';
import { packsNeeded } from '../text/rules.ts';
import { fixTopics } from './fold-in.ts';
import { type EngineUser, inferAligned } from './infer-aligned.ts';
import type { ModelData, TextModel } from './model-types.ts';
import { withMethods } from './with-methods.ts';

/** The options of `loadModel` in `webtopics/infer`. */
export interface TextModelOptions extends EncoderOptions {
  /** The default exports of `webtopics/languages/CODE`, for a model that stems its words or reads Chinese. */
  readonly languages?: readonly LanguagePack[];
}

function missingPacks(subject: string, codes: readonly string[]): WebtopicsError {
  const imports = codes.map((code) => `import ${code} from 'webtopics/languages/${code}';`).join(' ');
  return new WebtopicsError(
    'invalid-option',
    `${subject} needs code for its language. Add ${imports} and give loadModel the option { languages: [${codes.join(', ')}] }.`,
  );
}

const useReference: EngineUser = (request, work) => work(createReferenceEngine(request));

/** Refuses at once a model whose every text would need a pack that is missing. */
export function createTextModel(data: ModelData, { languages = [], tokenizer }: TextModelOptions): TextModel {
  if (!Array.isArray(languages) || !languages.every((pack) => typeof pack?.language === 'string'))
    throw invalidOption('languages', "a list of packs imported from 'webtopics/languages/CODE'", languages);
  const packs = new Map<string, LanguagePack>(languages.map((pack) => [pack.language, pack]));
  const needed = data.text ? packsNeeded(data.text) : [];
  if (!needed.every((code) => packs.has(code))) throw missingPacks('This model', needed);
  function packOf(code: string): LanguagePack {
    const pack = packs.get(code);
    if (!pack) throw missingPacks('This text', [...needed, code]);
    return pack;
  }
  const encode = encoderWithPacks(data, packOf, { tokenizer });

  return withMethods<TextModel['infer']>(data, (totals) => {
    const topics = fixTopics(data, totals);
    return async (texts, options = {}) => {
      checkKeys('infer', options, ['signal']);
      if (isCorpus(texts))
        throw new WebtopicsError(
          'invalid-input',
          "A model from 'webtopics/infer' takes texts. For a corpus, load it with 'webtopics'.",
        );
      const { signal } = options;
      return inferAligned(topics, await encode(texts, { signal }), useReference, new Pacer(signal), signal);
    };
  });
}
