// What the page is told of a project.
import { areOtherColumns, readingKey } from '../../src/project/changes.ts';
import { describeFit } from '../../src/views/overview.ts';
import type { KeptProject } from './kept-project.ts';
import { viewSource } from './preview.ts';

export function viewInput({ project, originals }: KeptProject) {
  const { nextSource, source: fitted } = project.data;
  const source = nextSource ?? fitted;
  return {
    source: viewSource(source),
    /** How its files were read. Absent if they are not kept. */
    reading: originals?.reading(source.reading),
    readingKey: readingKey(source),
    firstFile: originals?.files[0][0],
    /** Whether the texts have been read in another way since the fit. */
    isReadAgain: nextSource !== undefined,
    hasOtherColumns: areOtherColumns(source, fitted),
  };
}

export async function viewProject(kept: KeptProject) {
  const { project } = kept;
  const { name, settings, fit, search, unfinishedSearch, comparison } = project.data;
  const fitView = fit && {
    number: fit.number,
    settings: fit.settings,
    names: fit.names,
    stability: fit.stability,
    exports: project
      .exports()
      .map(({ name: file, description, group }) => ({ name: file, description, group })),
    canUndo: project.canUndo,
    overview: await describeFit(project.results()),
  };
  return {
    name,
    settings,
    search,
    unfinishedSearch,
    comparison,
    input: viewInput(kept),
    ...kept.place,
    fit: fitView,
  };
}

export type InputView = ReturnType<typeof viewInput>;
export type ProjectView = Awaited<ReturnType<typeof viewProject>>;
