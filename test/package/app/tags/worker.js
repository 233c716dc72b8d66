import { loadModel, tagText } from 'webtopics/infer';
import en from 'webtopics/languages/en';

addEventListener('message', ({ data: { bytes, text } }) => {
  const model = loadModel(Uint8Array.from(bytes), { languages: [en] });
  tagText(model, text).then((tags) => postMessage(tags), reportError);
});
