// Time and peak memory of a generated corpus, and of a tenth of it: node scripts/run.mjs bench/cpu/million.ts
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fitLda, sampleCorpus } from '../../src/models/index.ts';
import { leaveCorpus, takeCorpus } from '../quality/runners.ts';

const [mode, folder] = process.argv.slice(2);
if (mode === '--child') {
  const corpus = takeCorpus(folder);
  const started = performance.now();
  await fitLda(corpus, { topics: 100, backend: 'wasm', warmStart: 3, maxPasses: 3 });
  const [ms, nonZeros] = [performance.now() - started, corpus.words.length];
  const peak = (process.resourceUsage().maxRSS * 1024) / 1e9;
  const cost = `${((1e6 * ms) / nonZeros / 6).toFixed(0)} ns a non-zero and pass`;
  console.log(
    `${corpus.ids.length} documents, ${nonZeros} non-zeros: ${(ms / 1000).toFixed(1)} s, ${cost}, ${peak.toFixed(2)} GB`,
  );
} else {
  const scratch = mkdtempSync(join(tmpdir(), 'webtopics-bench-'));
  try {
    for (const documents of [1e5, 1e6]) {
      leaveCorpus(
        scratch,
        sampleCorpus({ topics: 100, documents, vocabulary: 5e4, length: 100, alpha: 0.05, eta: 0.01 }).corpus,
      );
      // The shell starts the fit afresh: a direct child would inherit this process's peak memory.
      const command = ['-c', '"$@"; exit $?', 'sh', process.execPath, process.argv[1], '--child', scratch];
      execFileSync('sh', command, { stdio: 'inherit' });
    }
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
