import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { CSV, FIT, TEXTS } from './samples.ts';

const STATE = `#doc source pos typeindex type topic
#alpha : 0.1 0.1
#beta : 0.01
0 NA 0 0 apple 1
0 NA 1 1 pear 1
0 NA 2 0 apple 1
1 NA 0 2 engine 0
1 NA 1 3 wheel 0
`;

export function applying() {
  const MODEL = 'out/model.safetensors';
  let space;
  beforeAll(async () => {
    const fresh = 'id,text\na,A brake and a piston of a zeppelin\nb,Zeppelins fly\nc,Cherry and plum\n';
    space = workspace({ 'rows.csv': CSV, 'new.csv': fresh, 'state.gz': gzipSync(STATE) });
    await space.run(`${FIT} --out out`);
  });

  test('a model reads the column that it was fitted on', async () => {
    const rows = TEXTS.map(
      (text) => `${text},the printer in the hall has been out of order since early last week\n`,
    );
    const other = workspace({ 'two.csv': `subject,body\n${rows.join('')}` });
    await other.run('webtopics fit two.csv --topics 2 --text-column subject --out out');
    const { stdout } = await other.run(`webtopics evaluate ${MODEL} two.csv --json`);
    expect(JSON.parse(stdout)).toMatchObject({ documents: 30, unknownTokens: 0 });
  });

  test('infer prints rows, and counts the words that the model lacks', async () => {
    const { stdout, stderr } = await space.run(`webtopics infer ${MODEL} new.csv`);
    expect(stdout).toMatch(/^id,text,row,status,tokens,unknown_tokens,top_topic,topic_0,topic_1\r\n/);
    expect(csvRecords(stdout)).toMatchObject([
      { id: 'a', status: 'ok', tokens: '2', unknown_tokens: '1', top_topic: '1' },
      { id: 'b', status: 'unknown_words', top_topic: '' },
      { id: 'c', top_topic: '0' },
    ]);
    expect(stderr).toContain('Left out 3 tokens');
    await space.run(`webtopics infer ${MODEL} new.csv --out scored.csv`);
    expect(space.read('scored.csv')).toBe(`\uFEFF${stdout}`);
  });

  test('infer gives no top topic to a text with a chance match, and says so', async () => {
    const { stdout, stderr } = await space.run(
      `webtopics infer ${MODEL} --format lines --json`,
      'Le piston du moteur est cassé depuis hier\nA piston\n',
    );
    expect(JSON.parse(stdout).documents).toMatchObject([
      { status: 'few_known_words', tokens: 1, topTopic: null },
      { status: 'ok', tokens: 1, topTopic: 1 },
    ]);
    expect(stderr).toContain('1 document had too few words that the model knows');
  });

  test('evaluate notices the training data', async () => {
    const seen = await space.run(`webtopics evaluate ${MODEL} rows.csv`);
    expect(seen.stderr).toContain('The model was fitted on these documents');
    expect(seen.stdout).toContain('not held out');
    const unseen = await space.run(`webtopics evaluate ${MODEL} new.csv --json`);
    expect(JSON.parse(unseen.stdout).trainingOverlap).toEqual({ share: 0, recognised: 0 });
  });

  test('infer takes a MALLET state as its model, and text on standard input', async () => {
    const { stdout } = await space.run(
      'webtopics infer state.gz --format lines --json',
      'Apple, pear\nThe engine\n',
    );
    expect(JSON.parse(stdout).documents.map(({ topTopic }) => topTopic)).toEqual([1, 0]);
  });

  test('a model with its own tokeniser is given it again', async () => {
    const own = workspace({
      'rows.csv': CSV,
      'cut.mjs': "export default (text) => text.toUpperCase().split(' ');",
    });
    await own.run(`${FIT} --tokenizer cut.mjs --out out`);
    expect((await own.run(`webtopics infer ${MODEL} rows.csv`)).stderr).toMatch(/tokeni[sz]er/);
    const { stdout } = await own.run(`webtopics infer ${MODEL} rows.csv --tokenizer cut.mjs`);
    expect(csvRecords(stdout)[0]).toMatchObject({ status: 'ok', unknown_tokens: '0' });
  });

  test('evaluate scores a model near the six words that a planted topic has', async () => {
    const { perplexity, coherence } = JSON.parse(
      (await space.run(`webtopics evaluate ${MODEL} rows.csv --json`)).stdout,
    );
    expect(perplexity).toBeGreaterThan(5);
    expect(perplexity).toBeLessThan(7);
    expect(coherence.byTopic).toHaveLength(2);
    expect((await space.run(`webtopics evaluate ${MODEL} rows.csv`)).stdout).toContain(
      `Perplexity: ${perplexity.toFixed(1)}`,
    );
  });

  test('search recommends the planted number of topics', async () => {
    const { stdout } = await space.run('webtopics search rows.csv --topics 1,2');
    expect(stdout).toContain('Recommended: 2 topics');
  });

  test('doctor checks the CPU backend', async () => {
    const { code, stdout } = await space.run('webtopics doctor');
    expect(code).toBe(0);
    expect(stdout).toContain('wasm');
  });
}
