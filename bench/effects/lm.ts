// Writes what R's lm and sandwich give for the tests' panel. It needs r-cran-sandwich and r-cran-jsonlite.
//
//   node scripts/run.mjs bench/effects/lm.ts test/analysis/sandwich.json
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { sharePanel } from './panels.ts';

const CASES = [
  { formula: 'party + age' },
  { formula: 'party + age', cluster: 'speaker' },
  { formula: 'party + s(year)' },
  { formula: 'party + s(date)', cluster: 'speaker' },
  { formula: 'party * year' },
  { formula: 'party * factor(sitting) + age', cluster: 'thread' },
  { formula: 'party + age', cluster: 'thread' },
  { formula: 'party * s(age, 4) + date', cluster: 'speaker' },
  { formula: 'party * factor(sitting) * age' },
];

const { model, corpus } = sharePanel();
const folder = mkdtempSync(join(tmpdir(), 'webtopics-lm-'));
try {
  const table = join(folder, 'texts.csv');
  const rows = corpus.metadata.map((row, t) => {
    const [topic0, topic1, topic2] = model.docTopic.subarray(3 * t);
    return { ...row, topic0, topic1, topic2 };
  });
  writeFileSync(table, stringify(rows, { header: true }));
  const results = CASES.map((options) => {
    const command = ['bench/effects/lm.R', table, ...Object.values(options)];
    return {
      options,
      byTopic: JSON.parse(execFileSync('Rscript', command, { encoding: 'utf8' })) as unknown,
    };
  });
  writeFileSync(process.argv[2], JSON.stringify(results));
} finally {
  rmSync(folder, { recursive: true });
}
