import { expect, test } from 'vitest';
import {
  buildCorpus,
  createProject,
  fileFrom,
  fitLda,
  listExports,
  openProject,
  prevalence,
} from '../../src/index.ts';
import { blobOf } from '../../src/project/zip.ts';
import { textsIn } from '../package/app/texts.js';
import { csvRecords } from '../support/csv.ts';

const documents = textsIn('en').map((text, d) => ({
  id: `t${d}`,
  text,
  metadata: { sections: d % 3 === 0 ? ['science', 'news, "late"'] : ['food'] },
}));

test('a list in the metadata groups by its items, and is one cell of a table', async () => {
  const corpus = await buildCorpus(documents);
  const model = await fitLda(corpus, { topics: 2 });
  const { bins } = await prevalence(model, corpus, 'sections');
  expect(bins.map(({ label }) => label).toSorted()).toEqual(['food', 'news, "late"', 'science']);
  const table = listExports({ model, corpus }).find(({ name }) => name === 'documents.csv');
  const [first] = csvRecords(await (await blobOf(table.chunks())).text());
  expect(JSON.parse(first.sections)).toEqual(documents[0].metadata.sections);
});

test('a project with lists opens again', async () => {
  const rows = documents.map((document) => ({ ...document, cells: [] }));
  const input = { kind: 'texts', documents: rows, columns: [], textColumns: [], notes: [], messages: [] };
  const project = await createProject(input, { fit: { topics: 2 } });
  await project.fit();
  const reopened = await openProject(fileFrom('lists.webtopics', await project.save()));
  expect(reopened.results().corpus.metadata[0]).toEqual(documents[0].metadata);
});
