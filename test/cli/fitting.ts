import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { loadModel } from '../../src/formats/model-file/index.ts';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { CSV, modelAt, FIT, FOLDER, TEXTS, themeOf, THEMES } from './samples.ts';

const topWords = (topic) => topic.words.map(({ word }) => word).toSorted();

export function fitting() {
  test('prints topics on standard output, notes on standard error, and writes nothing unasked', async () => {
    const space = workspace({ 'rows.csv': CSV });
    const { code, stdout, stderr } = await space.run(`${FIT} --top-words 6`);
    expect(code).toBe(0);
    const rows = stdout
      .trimEnd()
      .split('\n')
      .map((line) => line.trim().split(/ {2,}/));
    expect(rows.map((row) => row.slice(0, 2).join())).toEqual(['Topic,Share', '0,66.7%', '1,33.3%']);
    expect(rows[2][2].split(', ').toSorted()).toEqual(THEMES[1].toSorted());
    expect(stderr).toMatch(/Fitting with WebAssembly/);
    expect(stderr).toMatch(/Converged after \d+ passes/);
    expect(readdirSync(space.path('.'))).toEqual(['rows.csv']);
  });

  test('gives every row back with its topics, and writes each export asked for', async () => {
    const space = workspace({ 'rows.csv': `${CSV}T30,the of and,1\nT31,=plum+pear,2\n` });
    const { stdout } = await space.run(`${FIT} --out deep/out --export all --json`);
    const rows = csvRecords(space.read('deep/out/documents.csv'));
    expect(rows.slice(0, 30)).toMatchObject(
      TEXTS.map((body, d) => ({ ticket: `T${d}`, body, status: 'ok', top_topic: String(themeOf(d)) })),
    );
    expect(rows.slice(30)).toMatchObject([{ status: 'empty', top_topic: '' }, { body: "'=plum+pear" }]);
    const { files, topics } = JSON.parse(stdout);
    expect(files[0]).toBe('deep/out/model.safetensors');
    expect(readdirSync(space.path('deep/out')).toSorted().join(' ')).toBe(
      'corpus.ldac corpus.mtx corpus.uci corpus.vocab documents.csv documents.parquet ldavis.json model.compact.safetensors model.safetensors ' +
        'project.webtopics related.safetensors report.html results.json topic-words.csv topics.csv tree.csv',
    );

    const counts = await space.run('webtopics fit deep/out/corpus.ldac --topics 2 --json');
    expect(JSON.parse(counts.stdout).topics).toEqual(topics);
    const again = await space.run(`${FIT} --out deep/out`);
    expect(again.stderr).toMatch(
      /Moved topic-words.csv, tree.csv, results.json, .* to deep.out.earlier-fit-/,
    );
  });

  test('reads standard input and a named pipe as it reads a file', async () => {
    const space = workspace({ 'rows.csv': CSV });
    const { stdout } = await space.run(FIT);
    expect((await space.run('webtopics fit --topics 2', CSV)).stdout).toBe(stdout);
    expect((await space.run('webtopics fit <(cat rows.csv) --topics 2 --format csv')).stdout).toBe(stdout);
  });

  test('reads a folder in natural order, and never reads back its own output', async () => {
    const space = workspace({ ...FOLDER, 'texts/.git/HEAD': 'ref: main' });
    symlinkSync('.', space.path('texts/loop'));
    await space.run('webtopics fit texts --topics 2 --out texts/topics --export all');
    const first = space.read('texts/topics/documents.csv');
    expect(csvRecords(first).map(({ file }) => file)).toEqual(Object.keys(FOLDER));
    const { stderr } = await space.run('webtopics fit texts --topics 2 --out texts/other');
    expect(stderr).toContain('Skipped the results of an earlier fit in texts/topics');
    expect(space.read('texts/other/documents.csv')).toBe(first);
  });

  test("passes on the library's options", async () => {
    const space = workspace({ 'rows.csv': CSV, 'stop.txt': '\uFEFF# fruit\r\nApple\r\n\r\npear\r\n' });
    const text =
      '--stop-words stop.txt --stop-words plum,melon --no-built-in-stop-words --max-document-share 1';
    const fit = '--method vb --alpha 0.25,0.5 --no-sort-topics --max-passes 3 --seed 7 --backend reference';
    const { stderr } = await space.run(
      `${FIT} ${text} ${fit} --passages 100 --drop-duplicates --id-column ticket --out out`,
    );
    const { vocabulary, alpha, training } = modelAt(space, 'out');
    expect(vocabulary.toSorted()).toEqual([...THEMES[1], 'and', 'cherry', 'grape', 'the'].toSorted());
    expect([...alpha]).toEqual([0.25, 0.5]);
    expect(training).toMatchObject({ method: 'vb', passes: 3, seed: 7, backend: 'reference' });
    expect(stderr).toContain('without converging');
    expect(csvRecords(space.read('out/passages.csv'))[29]).toMatchObject({
      ticket: 'T29',
      status: 'duplicate',
    });
  });

  test("continues a model with its kind, text settings and topics' numbers", async () => {
    const more = TEXTS.filter((_, d) => themeOf(d) === 1 || d < 9).join('\n');
    const space = workspace({ 'rows.csv': CSV, 'more.txt': more });
    await space.run(`${FIT} --model plsa --stop-words engine --out first`);
    const { stdout } = await space.run(
      'webtopics fit more.txt --format lines --from first/model.safetensors --top-words 5 --json',
    );
    const { kind, topics } = JSON.parse(stdout);
    expect(kind).toBe('plsa');
    expect(topics[1].share).toBeGreaterThan(0.5);
    expect(topWords(topics[1])).toEqual(THEMES[1].slice(1).toSorted());
  });

  test('--model ratm writes sentences.csv, and its model infers by sentence', async () => {
    const space = workspace({ 'rows.csv': CSV });
    const { code } = await space.run(`${FIT} --model ratm --window 1 --concentration Infinity --out out`);
    expect(code).toBe(0);
    expect(csvRecords(space.read('out/sentences.csv'))[3]).toMatchObject({
      ticket: 'T3',
      text: TEXTS[3],
      top_topic: '1',
    });
    const line = 'webtopics infer out/model.safetensors --format lines --rows sentences';
    const rows = csvRecords((await space.run(line, 'A plum fell. A pear fell.')).stdout);
    expect(rows).toMatchObject([{ text: 'A plum fell.', top_topic: '0' }, { sentence: '2' }]);
    expect(Number(rows[1].attention_lag_1) + Number(rows[1].attention_document)).toBeCloseTo(1, 4);
  });

  test.for(['cvb0', 'online', 'gibbs'])('resumes a killed %s fit from its checkpoint', async (method) => {
    const space = workspace({ 'rows.csv': CSV });
    const line = `${FIT} --method ${method} --out out --tolerance 0`;
    const { child, result } = space.start(`${line} --max-passes 1000000 --checkpoint-every 0`);
    await vi.waitUntil(() => existsSync(space.path('out/checkpoint.safetensors')), { timeout: 60_000 });
    child.kill('SIGKILL');
    await result;
    const { history } = loadModel(readFileSync(space.path('out/checkpoint.safetensors'))).training;
    const { stderr } = await space.run(`${line} --max-passes ${history.length + 40} --resume`);
    expect(stderr).toContain(`Resuming after pass ${history.length}`);
    const { training, topicSizes } = modelAt(space, 'out');
    expect(training.history.slice(0, -40)).toEqual(history);
    expect(training.documents).toBe(30);
    expect(topicSizes[0]).toBeCloseTo(2 / 3, 2);
    expect(existsSync(space.path('out/checkpoint.safetensors'))).toBe(false);
  });
}
