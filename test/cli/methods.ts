import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { csvRecords } from '../support/csv.ts';
import { CSV, FIT, modelAt, TEXTS, themeOf } from './samples.ts';

/** Long enough for some tokens of each text to be held out. */
const DOUBLED = `text\n${TEXTS.map((text) => `${text} ${text}\n`).join('')}`;

export function methods() {
  test.for<[string, RegExp, object]>([
    ['--method vb --inner-iterations 3 --eta auto', /Converged/, { method: 'vb', settings: { eta: 'auto' } }],
    ['--method gibbs --burn-in 5 --max-passes 20', /Sampled for 20 passes/, { method: 'gibbs' }],
    ['--method online --batch-size 10 --tolerance 0', /Ran 10 passes/, { settings: { batchesPerPass: 3 } }],
    ['--alpha auto --warm-start 5', /Converged/, { settings: { alpha: 'auto', warmStart: 5 } }],
    ['--model plsa --temperature 0.8', /Converged/, { method: 'em', settings: { temperature: 0.8 } }],
    [
      '--model plsa --temperature auto',
      /after \d+ passes/,
      { settings: { temperature: expect.any(Number) } },
    ],
    ['--model ratm --window 2 --threads 1', /Converged/, { method: 'ratm', settings: { window: 2 } }],
  ])('%s finds the themes, and its model can be continued', async ([options, closing, training]) => {
    const space = workspace({ 'rows.csv': DOUBLED });
    expect((await space.run(`${FIT} ${options} --out out`)).stderr).toMatch(closing);
    const first = modelAt(space, 'out');
    expect(first.training).toMatchObject(training);
    await space.run('webtopics fit rows.csv --from out/model.safetensors --out next');
    expect(modelAt(space, 'next').training).toMatchObject({ method: first.training.method, documents: 30 });
    for (const folder of ['out', 'next']) {
      const tops = csvRecords(space.read(`${folder}/documents.csv`)).map((row) => Number(row.top_topic));
      expect(tops).toEqual(TEXTS.map((_, d) => themeOf(d)));
    }
  });

  test.for(['cvb0', 'online'])('seed words put the smaller theme first under %s', async (method) => {
    const space = workspace({ 'rows.csv': CSV });
    const { stdout, stderr } = await space.run(
      `${FIT} --method ${method} --seed-words wheel,zeppelin --json`,
    );
    expect(JSON.parse(stdout).topics[0].share).toBeCloseTo(1 / 3, 1);
    expect(stderr).toContain('zeppelin');
  });

  test.for(['--seed-words cars/vans=whe*', '--seed-words seeds.txt'])('%s names its topic', async (flag) => {
    const space = workspace({ 'rows.csv': CSV, 'seeds.txt': '# Ours\ncars/vans = whe*\n' });
    await space.run(`${FIT} ${flag} --out out`);
    const model = modelAt(space, 'out');
    expect(model.names).toEqual(['cars/vans', '']);
    expect(model.topWords(0).map(({ word }) => word)).toContain('wheel');
  });
}
