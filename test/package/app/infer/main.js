import { loadModel } from 'webtopics';

globalThis.infer = async (bytes, text) => {
  const { docTopic } = await loadModel(Uint8Array.from(bytes)).infer([text]);
  return [...docTopic];
};
