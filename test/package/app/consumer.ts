import * as all from 'webtopics';
import { buildCorpus, coherence, fitLda, loadModel, type Model, saveModel, WebtopicsError } from 'webtopics';
import * as small from 'webtopics/infer';
import de from 'webtopics/languages/de';

export const names: string[] = Object.keys(all);

export async function mainJob(texts: string[], signal: AbortSignal): Promise<string[]> {
  try {
    const corpus = await buildCorpus(texts, { signal });
    const model: Model = loadModel(saveModel(await fitLda(corpus, { topics: 2, method: 'vb', signal })));
    const shares: Float32Array = (await model.infer(texts)).docTopic;
    const { mean } = await coherence(model, corpus);
    // @ts-expect-error: a lazily loaded function keeps its types
    await fitLda(corpus, { method: 'none' });
    return model.topWords(0).map(({ word, weight }) => `${word} ${weight + mean + shares[0]!}`);
  } catch (error) {
    return error instanceof WebtopicsError && error.code === 'aborted' ? [] : Promise.reject(error);
  }
}

export async function sharedOptions(corpus: all.Corpus, key: string) {
  const options: all.FitOptions = { topics: 3 };
  const model = await fitLda(corpus, options);
  await all.fitPlsa(corpus, options);
  await all.fitRatm(corpus, { ...options, window: 2 });
  // @ts-expect-error: an option of another model is still caught
  await fitLda(corpus, { topics: 3, temperature: 1 });
  await all.prevalence(await model.infer(corpus), corpus, 'year');
  const temperature: number | undefined = model.training.settings.temperature;
  return [model.training.settings[key], temperature];
}

export async function inPage(bytes: ArrayBuffer, full: Model): Promise<string[]> {
  await buildCorpus([{ text: 'a', metadata: { authors: ['A', 'B'], year: 1999 } }]);
  const model = small.loadModel(bytes, { languages: [de] });
  const related = await small.loadIndex(bytes, full).relatedToText('a');
  return [...(await small.tagText(model, 'a')).map(({ name }) => name), ...related.map(({ id }) => id)];
}
