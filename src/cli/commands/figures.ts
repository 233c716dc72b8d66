import { indices } from '../../core/arrays.ts';
import { checkInteger, checkNumber } from '../../core/checks.ts';
import { counted } from '../../core/units.ts';
import { listed, quoted } from '../../formats/read/context.ts';
import type { Results } from '../../formats/write/results.ts';
import { misuse } from '../errors.ts';
import { checkFigureFolder, writeFigures } from '../figures.ts';
import { parseNumber, splitItems } from '../flags.ts';
import type { Job } from '../job.ts';
import { openFit } from '../stored-fit.ts';

interface Flags {
  readonly out: string;
  readonly topic?: string;
  readonly relevance?: string;
  readonly sentences?: string;
  readonly json?: true;
}

function findSentences({ model, corpus: { ids } }: Results, id: string): number {
  if (!model.sentenceTopic)
    throw misuse('--sentences needs a model that gives sentences topics, such as --model ratm.');
  if (ids.includes(id)) return ids.indexOf(id);
  const alike = ids.filter((other) => other.includes(id));
  throw misuse(
    `No document has the id ${quoted(id)}. There are ${listed((alike.length > 0 ? alike : ids).map(quoted), 3)}.`,
  );
}

export async function figures(job: Job, path: string, flags: Flags): Promise<void> {
  const { terminal } = job;
  const number = (name: string, text: string) => parseNumber(text, { name });
  const relevance = checkNumber('--relevance', number('--relevance', flags.relevance ?? '1'), 0, 1);
  checkFigureFolder(job, flags.out);
  const { results } = await openFit(job, path);
  const K = results.model.topics;
  const chosen = splitItems(flags.topic ?? '').map((item) =>
    checkInteger('--topic', number('--topic', item), 0, K - 1),
  );
  const topics = chosen.length > 0 ? [...new Set(chosen)] : indices(K);
  const document = flags.sentences === undefined ? undefined : findSentences(results, flags.sentences);
  const { figuresOfFit } = await import('../../views/figures/of-fit.ts');
  const files = await writeFigures(
    job,
    flags.out,
    await figuresOfFit(results, { topics, relevance, document }),
  );
  terminal.note(`Wrote ${counted(files.length, 'file')} in ${flags.out}.`);
  await (flags.json ? terminal.printJson({ files }) : terminal.print(files.join('\n')));
}
