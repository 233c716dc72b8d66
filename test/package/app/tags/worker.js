import { loadModel, tagText } from 'webtopics/infer';
import en from 'webtopics/languages/en';

addEventListener('message', async ({ data: { bytes, text } }) => {
  const model = loadModel(Uint8Array.from(bytes), { languages: [en] });
  postMessage(await tagText(model, text));
});
