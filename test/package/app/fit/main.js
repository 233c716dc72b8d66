import { buildCorpus, fitLda, loadModel, saveModel } from 'webtopics';

globalThis.fit = async (texts, backend) => {
  const model = loadModel(saveModel(await fitLda(await buildCorpus(texts), { topics: 2, backend })));
  const { docTopic } = await model.infer([texts[0]]);
  return [...docTopic];
};
