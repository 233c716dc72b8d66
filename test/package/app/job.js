import { buildCorpus, fitLda, loadModel, saveModel } from 'webtopics';
import { textsIn } from './texts.js';

/** The main job, in English and Chinese: texts in, topics out, save, load, infer. */
export async function mainJob(options) {
  const result = {};
  for (const language of ['en', 'zh']) {
    const texts = textsIn(language);
    const onProgress = ({ device }) => (result.device = device);
    const fitted = await fitLda(await buildCorpus(texts), { topics: 2, onProgress, ...options });
    const model = loadModel(saveModel(fitted));
    const { docTopic } = await model.infer(texts.slice(0, 2));
    result[language] = {
      topics: [0, 1].map((k) => model.topWords(k, { count: 6 }).map(({ word }) => word)),
      inferred: [0, 1].map((d) => (docTopic[2 * d] > 0.5 ? 0 : 1)),
    };
  }
  return result;
}
