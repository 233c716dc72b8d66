import { coherence, describeTopics, trainingOverlap } from '../../analysis/index.ts';
import { sum } from '../../core/arrays.ts';
import { checkChoice } from '../../core/checks.ts';
import { perplexity } from '../../models/index.ts';
import { alignToModel, encodeTexts } from '../../text/index.ts';
import { Coverage, prepare } from '../apply.ts';
import type { Job } from '../job.ts';
import { formatTable, percent, topicWords } from '../terminal.ts';

interface Flags {
  readonly measure?: string;
  readonly json?: true;
}

export async function evaluate(job: Job, modelPath: string, paths: string[], flags: Flags): Promise<void> {
  const { terminal, signal } = job;
  const measure = checkChoice('--measure', flags.measure ?? 'npmi', ['npmi', 'umass', 'cv']);
  const { model, options, loading } = await prepare(job, modelPath, paths);
  const input = await job.read();
  const aligned =
    input.kind === 'texts'
      ? await encodeTexts(job.rows(input), model, { ...loading, passages: true, signal })
      : await alignToModel(input.corpus, model);
  new Coverage().add(aligned).tell(terminal);
  const { corpus, unknownTokens } = aligned;
  const result = {
    [corpus.passages ? 'passages' : 'documents']: corpus.ids.length,
    tokens: sum(corpus.counts),
    unknownTokens: sum(unknownTokens),
    perplexity: await perplexity(model, corpus, options),
    trainingOverlap: await trainingOverlap(model, corpus, { signal }),
    coherence: await coherence(model, corpus, { measure, signal }),
    topics: await describeTopics(model, { signal }),
  };
  const { note } = result.trainingOverlap;
  if (note) terminal.note(note);
  if (flags.json) return terminal.printJson(result);

  const rows = result.topics.map(({ size, exclusivity }, k) => [
    String(k),
    percent(size),
    result.coherence.byTopic[k].toFixed(3),
    exclusivity.toFixed(2),
    topicWords(model, k, 8),
  ]);
  await terminal.print(
    [
      `Perplexity: ${result.perplexity.toFixed(1)} (${note ? 'not held out; ' : ''}by document completion; lower is better)`,
      `Coherence:  ${result.coherence.mean.toFixed(3)} (mean ${measure}; higher is better)`,
      '',
      formatTable([['Topic', 'Share', 'Coherence', 'Exclusivity', 'Top words'], ...rows]),
    ].join('\n'),
  );
}
