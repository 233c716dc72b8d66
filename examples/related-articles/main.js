import { loadIndex, loadModel, tagText } from 'webtopics/infer';

const element = (id) => document.getElementById(id);
const bytesOf = async (url) => (await fetch(url)).arrayBuffer();
const showError = (error) => (element('tags').value = error.message);

async function start() {
  const [modelFile, indexFile, excerpts] = await Promise.all([
    bytesOf('model.compact.safetensors'),
    bytesOf('related.safetensors'),
    fetch('excerpts.json').then((response) => response.json()),
  ]);
  const model = loadModel(modelFile);
  const index = loadIndex(indexFile, model);

  function list(subject, related) {
    const items = related.map(({ id, score }) => {
      const button = document.createElement('button');
      button.textContent = id;
      button.addEventListener('click', () => list(id, index.relatedToId(id)));
      const item = document.createElement('li');
      item.append(button, ` ${excerpts[id]} (${score.toFixed(2)})`);
      return item;
    });
    element('heading').textContent = `Related to ${subject}`;
    element('related').replaceChildren(...items);
  }

  async function update() {
    const text = element('text').value;
    const [tags, related] = await Promise.all([tagText(model, text), index.relatedToText(text)]);
    // An answer for an earlier text may come late.
    if (text !== element('text').value) return;
    element('tags').value = tags.map(({ name }) => name).join(', ') || 'none';
    list('your text', related);
  }
  element('text').addEventListener('input', () => void update().catch(showError));
  await update();
}

start().catch(showError);
