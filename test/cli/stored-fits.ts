import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fileFrom } from '../../src/formats/index.ts';
import { loadIndex, loadModel, tagText } from '../../src/infer.ts';
import { openProject } from '../../src/project/open.ts';
import { hostile, themedCsv, themedRows } from '../demo/samples.ts';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { modelAt, TEXTS } from './samples.ts';

const ROWS = themedRows(90);
const projectAt = (space, folder) =>
  openProject(fileFrom('project', readFileSync(space.path(`${folder}/project.webtopics`))));
const json = async (space, line) => JSON.parse((await space.run(`webtopics ${line} --json`)).stdout);
const refusal = async (space, line) => {
  const { code, stderr } = await space.run(`webtopics ${line}`);
  return code === 0 ? 'It was not refused.' : stderr;
};
const setAside = (space) => readdirSync(space.path('out')).filter((name) => name.startsWith('earlier-fit-'));

/** A fit in out/, whose input is gone. */
async function fitted(options = '') {
  const space = workspace({ 'rows.csv': themedCsv(90) });
  await space.run(`webtopics fit rows.csv -k 3 --out out ${options}`);
  rmSync(space.path('rows.csv'));
  return space;
}

export function storedFits() {
  test('a compact model and an index are written, take names, and serve a page and the command', async () => {
    const space = await fitted('--export compact,related');
    await space.run('webtopics name out 0=A 1=B 2=C');
    const model = loadModel(readFileSync(space.path('out/model.compact.safetensors')));
    const [first] = csvRecords(space.read('out/documents.csv'));
    expect((await tagText(model, ROWS[0].text))[0].name).toBe('ABC'[first.top_topic]);
    const index = loadIndex(readFileSync(space.path('out/related.safetensors')), model);
    expect(index.ids).toHaveLength(90);
    expect((await index.relatedToText(ROWS[0].text))[0].score).toBeCloseTo(1, 2);
    writeFileSync(space.path('new.csv'), themedCsv(90));
    const { stdout } = await space.run('webtopics infer out/model.compact.safetensors new.csv');
    expect(csvRecords(stdout)[0].top_topic).toBe(first.top_topic);
  });

  test('the choices for the report are checked before a fit, kept by later commands, and replaced by `report`', async () => {
    expect(
      await refusal(workspace({ 'rows.csv': themedCsv(30) }), 'fit rows.csv -k 3 --report-columns yeer'),
    ).toMatch(/--report-columns names "yeer"/);
    const space = await fitted('--no-excerpts --report-columns year');
    const { stderr } = await space.run('webtopics name out 0=First');
    expect(stderr).toMatch(/without excerpts. It shows each listed text's "year"/);
    expect(space.read('out/report.html')).not.toContain(ROWS[5].text);
    expect((await json(space, 'report out')).columns[0]).toEqual({ name: 'year', use: 'charts' });
    expect(space.read('out/report.html')).toContain(ROWS[5].text);
  });

  test('names and stability reach every file that shows them, and a merge', async () => {
    const space = await fitted('--export tree,json');
    const before = JSON.parse(space.read('out/results.json'));
    expect(await json(space, 'stability out')).toMatchObject({ verdict: 'reliable', seeds: 3 });
    await space.run(`webtopics name out 0=Gone '2==1+1'`);
    await space.run(`webtopics name out 0= '1=${hostile('name')}'`);
    const names = ['', hostile('name'), '=1+1'];
    const { fit, source } = (await projectAt(space, 'out')).data;
    expect([modelAt(space, 'out').names, fit.names, fit.stability.seeds]).toEqual([names, names, 3]);
    expect(source.documents.map(({ text }) => text)).toEqual(ROWS.map(({ text }) => text));
    expect(csvRecords(space.read('out/topics.csv')).map(({ name }) => name)).toEqual(names.with(2, "'=1+1"));
    expect(space.read('out/tree.csv')).toContain('=1+1');
    expect(space.read('out/report.html')).toMatch(/"=1\+1"\],"stability":/);
    expect(JSON.parse(space.read('out/results.json'))).toEqual({
      ...before,
      topics: before.topics.map((topic, k) => ({ ...topic, name: names[k] || undefined })),
    });
    expect(setAside(space)).toEqual([]);

    expect((await json(space, 'tree out')).names).toEqual(names);
    await space.run('webtopics merge out --join 0,1 --out joined');
    expect(csvRecords(space.read('joined/documents.csv'))).toHaveLength(90);
    expect((await projectAt(space, 'joined')).data.fit.names).toContain('=1+1');
    expect(await refusal(space, 'name joined --from out/project.webtopics')).toContain("not this fit's");
    expect(await refusal(space, 'name out 3=Fourth')).toContain('from 0 to 2');
  });

  test('names typed into topics.csv are taken, and the edited table is kept', async () => {
    const space = await fitted();
    const edited = space.read('out/topics.csv').replace('\n1,,', '\n1,Typed,');
    writeFileSync(space.path('out/topics.csv'), edited);
    writeFileSync(
      space.path('other.csv'),
      edited.replace('\n1,Typed,', '\n9,,').replace('\n2,,', '\n1,Moved,'),
    );
    await space.run('webtopics name out --from out/topics.csv');
    expect(modelAt(space, 'out').names).toEqual(['', 'Typed', '']);
    expect(space.read(`out/${setAside(space)[0]}/topics.csv`)).toBe(edited);
    expect(await refusal(space, 'name out --from other.csv')).toContain('of another fit');
  });

  test('a new fit keeps the table that has the names of the last', async () => {
    const space = workspace({ 'rows.csv': themedCsv(600) });
    const fit = 'webtopics fit rows.csv -k 3 --starts 1 --where "text!=Ada Lovelace" --out out';
    await space.run(fit);
    const edited = space.read('out/topics.csv').replace('\n1,,', '\n1,Typed,');
    writeFileSync(space.path('out/topics.csv'), edited);
    expect((await space.run(fit)).stderr).toContain('Moved topics.csv');
    expect(space.read(`out/${setAside(space)[0]}/topics.csv`)).toBe(edited);
    expect(space.read('out/report.html')).toContain('where a condition holds that this report leaves out');
    expect((await projectAt(space, 'out')).data.source.where).toEqual(['text!=Ada Lovelace']);
    expect(statSync(space.path('out/project.webtopics')).size).toBeLessThan(
      1.5 * space.read('rows.csv').length,
    );
  });

  test.for(['--passages 10', '--model ratm', '--model mixture', '--method online'])(
    'similar finds texts of the same theme after %s',
    async (options) => {
      const space = await fitted(options);
      const themesOf = async (query) =>
        (await json(space, `similar out ${query} --count 5`)).documents.map(
          ({ id }) => /id(\d+)(#\d+)?$/.exec(id)[1] % 3,
        );
      expect(await themesOf(`'${ROWS[4].id}'`)).toEqual([1, 1, 1, 1, 1]);
      expect(await themesOf('--text "violin piano opera chord"')).toEqual([2, 2, 2, 2, 2]);
    },
  );

  test('a folder without its project, or with a damaged or foreign one, says how to get it back', async () => {
    const space = workspace({ 'rows.csv': themedCsv(90), 'fewer.csv': themedCsv(60) });
    await space.run('webtopics fit rows.csv -k 3 --out out --no-project');
    await space.run('webtopics fit fewer.csv -k 3 --out other');
    const project = space.path('out/project.webtopics');
    expect(await refusal(space, 'stability out')).toMatch(/has no project.webtopics.*attach out INPUT/);
    expect(await refusal(space, 'attach out fewer.csv')).toContain('Give the corpus that the model');
    expect(existsSync(project)).toBe(false);

    const foreign = readFileSync(space.path('other/project.webtopics'));
    writeFileSync(project, foreign.with(foreign.indexOf('corpus/counts.f32') + 200, 7));
    expect(await refusal(space, 'stability out')).toMatch(/damaged.*attach out INPUT/);
    cpSync(space.path('other/project.webtopics'), project);
    expect(await refusal(space, 'name out 0=Mixed')).toContain('of different fits');
    await space.run('webtopics attach out rows.csv');
    expect(readFileSync(space.path(`out/${setAside(space)[0]}/project.webtopics`))).toEqual(foreign);
    expect(await refusal(space, 'similar out nobody')).toContain('No stored document has the id');
    expect(await refusal(space, 'similar out --text "xylophone"')).toContain('too few words');
  });

  test('a large streamed fit stores a sample, says so, and can be named', async () => {
    const lines = Array.from({ length: 21_000 }, (_, d) => TEXTS[d % 30]);
    const space = workspace({ 'lines.txt': lines.join('\n') });
    await space.run('webtopics fit lines.txt --format lines -k 2 --method online --max-passes 1 --out out');
    const rows = space.read('out/documents.csv');
    await space.run('webtopics name out 0=Orchard');
    expect(modelAt(space, 'out')).toMatchObject({ names: ['Orchard', ''], docTopic: { length: 0 } });
    expect(space.read('out/documents.csv') === rows).toBe(true);
    expect(space.read('out/report.html')).toMatch(/"Orchard",""\],"sampled":true/);
    expect(await refusal(space, 'stability out')).toMatch(/random sample.*needs all the documents/s);
  });
}
