import { outline } from '../../analysis/branches.ts';
import { topicTree, TREE_OPTIONS, type TreeOptions } from '../../analysis/topic-tree.ts';
import { counted } from '../../core/units.ts';
import type { Job } from '../job.ts';
import { isProjectFile, openFit } from '../stored-fit.ts';
import { formatTable, percent, topicWords } from '../terminal.ts';

const WORDS = 6;

export async function tree(job: Job, modelPath: string, flags: { readonly json?: true }): Promise<void> {
  const { terminal, signal } = job;
  const options = await job.options<TreeOptions>(TREE_OPTIONS);
  const model = isProjectFile(modelPath)
    ? (await openFit(job, modelPath)).results.model
    : await job.model(modelPath);
  const { branches } = await topicTree(model, { ...options, signal });
  if (flags.json) return terminal.printJson({ names: model.names, branches });
  const rows = outline(branches).map(({ branch: { topics, size, words }, path }) => {
    const indent = '    '.repeat(path.length - 1);
    return topics.length === 1
      ? [String(topics[0]), percent(size), indent + topicWords(model, topics[0], WORDS)]
      : [
          '',
          percent(size),
          `${indent}+ ${words.slice(0, WORDS).join(', ')} (${counted(topics.length, 'topic')})`,
        ];
  });
  await terminal.print(formatTable([['Topic', 'Share', 'Branches (+) and top words'], ...rows]));
}
