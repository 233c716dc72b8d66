import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { expect, test, vi } from 'vitest';
import { loadModel, saveModel } from '../../src/formats/model-file/index.ts';
import { smallModel } from '../formats/fixtures.ts';
import { workspace } from '../support/cli.ts';
import { CSV, FIT, FOLDER, TEXTS } from './samples.ts';

const MODEL = saveModel(smallModel());
const EARLIER = { 'out/model.safetensors': MODEL, 'out/documents.csv': 'earlier' };
const listing = (space) => readdirSync(space.path('.'), { recursive: true, encoding: 'utf8' }).toSorted();

/** Rows whose export is far larger than their model. */
const wideCsv = (rows) =>
  `text,notes\n${Array.from({ length: rows }, (_, d) => `${TEXTS[d % 30]},${'7'.repeat(3000)}\n`).join('')}`;

export function faults() {
  test.for([
    ['webtopics fit rows.csv', 2, /Say how many topics/],
    ['webtopics fit rows.csv --topics 0', 2, /--topics must be a whole number from 1 to 4096, but is 0/],
    ['webtopics fit rows.csv --topics ten', 2, /--topics must be a number, but is "ten"/],
    [`${FIT} --max-pases 5`, 2, /Did you mean --max-passes/],
    [`${FIT} --min-documents 0`, 2, /--min-documents must be a whole number/],
    [`${FIT} --model plsa --alpha 1`, 2, /--alpha does not apply to PLSA/],
    [`${FIT} --method online --replace`, 2, /--replace needs a model.*Add --from/],
    ['webtopics fit out/model.safetensors --topics 2', 1, /this is a fitted model, not documents/],
    [
      `${FIT} --batch-size 5`,
      2,
      /--batch-size does not apply to the method cvb0. Leave it out, or use --method online/,
    ],
    [`${FIT} --stop-words missing.txt`, 1, /Cannot read missing.txt: there is no such file/],
    [`${FIT} --out new --export pdf`, 2, /--export must be one of/],
    [`${FIT} --out new --resume`, 2, /no new.checkpoint.safetensors to resume/],
    [`${FIT} --out rows.csv`, 2, /--out must be a folder/],
    [`${FIT} --out rows.csv/out`, 1, /Cannot write rows.csv.out/],
    ['webtopics fit texts --topics 2 --out texts/', 2, /--out must not be the input folder/],
    ['webtopics fit out/documents.csv --topics 2 --out out', 2, /would replace an input/],
    ['webtopics fit --topics 2 --out out < out/documents.csv', 2, /would replace an input, standard input/],
    [`${FIT} --from out/model.safetensors --out out`, 2, /would replace an input/],
    ['webtopics infer out/model.safetensors rows.csv --out link.csv', 2, /would replace an input, rows.csv/],
    ['webtopics infer out/model.safetensors texts --out texts/new.csv', 2, /inside the input folder/],
    ['webtopics infer cut.safetensors rows.csv', 1, /cut.safetensors: The model file is cut short/],
    ['webtopics infer rows.csv out/model.safetensors', 1, /rows.csv: This is not a webtopics model/],
    ['webtopics search rows.csv --topics 2,0', 2, /topics must be a whole number/],
  ])('%s is refused before any work', async ([line, code, message]) => {
    const space = workspace({
      'rows.csv': CSV,
      'cut.safetensors': MODEL.subarray(0, -20),
      ...FOLDER,
      ...EARLIER,
    });
    linkSync(space.path('rows.csv'), space.path('link.csv'));
    const before = listing(space);
    const result = await space.run(line);
    expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(message) });
    expect(result.stderr).toMatch(/^(webtopics|error): /);
    expect(listing(space)).toEqual(before);
    expect([space.read('rows.csv'), space.read('out/documents.csv')]).toEqual([CSV, 'earlier']);
  });

  test('when space runs out in an export, the model is already saved and the earlier result is whole', async () => {
    const space = workspace({ 'rows.csv': wideCsv(60), ...EARLIER });
    const { code, stderr } = await space.run(`ulimit -f 100; ${FIT} --text-column text --out out`);
    expect(code).toBe(1);
    const [, kept] =
      /Kept this fit's model.safetensors, topics.csv in (\S+)\.\n.*Cannot write .*documents.csv/.exec(stderr);
    expect(loadModel(readFileSync(space.path(`${kept}/model.safetensors`))).training.documents).toBe(60);
    expect(readdirSync(space.path(kept))).toHaveLength(2);
    expect(readFileSync(space.path('out/model.safetensors')).equals(MODEL)).toBe(true);
    expect(space.read('out/documents.csv')).toBe('earlier');
    expect(readdirSync(space.path('out'))).toHaveLength(3);
  });

  test('when space runs out in the model, the earlier model is whole', async () => {
    const space = workspace({ 'rows.csv': CSV, ...EARLIER });
    expect((await space.run(`ulimit -f 1; ${FIT} --out out`)).stderr).toMatch(
      /Cannot write out.*model.safetensors/,
    );
    expect(readFileSync(space.path('out/model.safetensors')).equals(MODEL)).toBe(true);
    expect(readdirSync(space.path('out'))).toHaveLength(2);
  });

  test.runIf(existsSync('/dev/full'))('a full disk behind standard output is an error', async () => {
    const { code, stderr } = await workspace({ 'rows.csv': CSV }).run(`${FIT} > /dev/full`);
    expect([code, stderr]).toEqual([1, expect.stringContaining('the disk is full')]);
  });

  test.for(['fitting', 'writing'])(
    'Ctrl-C while %s leaves earlier files whole and no others',
    async (stage) => {
      const space = workspace({ 'rows.csv': stage === 'fitting' ? CSV : wideCsv(10_000), ...EARLIER });
      const passes =
        stage === 'fitting' ? '--tolerance 0 --max-passes 10000000' : '--max-passes 1 --text-column text';
      const { child, output, result } = space.start(`${FIT} --out out ${passes}`);
      const writing = () => /documents.csv.partial/.test(listing(space).join());
      const reached = stage === 'fitting' ? () => output.stderr.includes('Fitting with') : writing;
      await vi.waitUntil(reached, { interval: 1, timeout: 60_000 });
      child.kill('SIGINT');
      expect(await result).toMatchObject({
        signal: 'SIGINT',
        stderr: expect.stringContaining('Interrupted'),
      });
      expect(space.read('out/documents.csv')).toBe('earlier');
      expect(listing(space).join()).not.toContain('partial');
    },
  );

  test('a closed pipe is quiet', async () => {
    const space = workspace({ 'rows.csv': wideCsv(300), ...EARLIER });
    const line = 'webtopics infer out/model.safetensors rows.csv --text-column text | head -c 7';
    const { code, stdout, stderr } = await space.run(`set -o pipefail; ${line}`);
    expect([code, stdout]).toEqual([0, 'id,text']);
    expect(stderr).not.toMatch(/EPIPE|webtopics:|Error/);
  });

  test('a replaced file keeps its permissions and its symbolic link', async () => {
    const space = workspace({ 'rows.csv': CSV, ...EARLIER });
    chmodSync(space.path('out/documents.csv'), 0o600);
    symlinkSync('out/documents.csv', space.path('link.csv'));
    await space.run('webtopics infer out/model.safetensors rows.csv --out link.csv');
    expect(lstatSync(space.path('link.csv')).isSymbolicLink()).toBe(true);
    expect(statSync(space.path('out/documents.csv')).mode & 0o777).toBe(0o600);
    expect(space.read('out/documents.csv')).toContain('top_topic');
  });
}
