// How a project comes to be: from an input, or from its file.
import { checkKeys } from '../core/checks.ts';
import { checkOptions, SIGNAL } from '../core/options.ts';
import type { Tokenizer } from '../corpus/text-settings.ts';
import type { InputFile, InputRow } from '../formats/read/index.ts';
import { MERGEABLE_TOPICS, planFit } from '../models/fit-plan.ts';
import type { FitOptions } from '../models/index.ts';
import { TEXT_OPTIONS, type TextOptions } from '../text/options.ts';
import type { Counts, Settings, Texts } from './data.ts';
import { decodeProject } from './decode.ts';
import { checkSource, checkTextPlan, chooseTextOptions, refuseTextOptions } from './defaults.ts';
import { leavesMethodOpen } from './method-setting.ts';
import { withTokenizer } from './preparing.ts';
import { Project } from './project.ts';
import { unzip } from './zip.ts';

/** The options of `createProject`. */
export interface ProjectOptions {
  readonly name?: string;
  readonly text?: TextOptions;
  /**
   * `from` or `resume` applies to the first fit, and brings its model's text options. Without either, and without a model,
   * a method or an option of some method, the method is 'auto'.
   */
  readonly fit?: Settings['fit'] & Pick<FitOptions, 'model' | 'from' | 'resume'>;
}

/** The options of `openProject`. */
export interface OpenProjectOptions {
  /** The user's own tokeniser, if the project had one. */
  readonly tokenizer?: Tokenizer;
  readonly signal?: AbortSignal;
}

/**
 * A project on what `readInput` gave. Options that are left out are chosen to suit the input.
 *
 * @example
 * const input = await readInput(fileFrom('texts.json', JSON.stringify(documents)));
 * const project = await createProject(input, { fit: { topics: 5 } });
 * await project.fit();
 */
export async function createProject(source: Texts | Counts, options: ProjectOptions = {}): Promise<Project> {
  checkKeys('A project', options, ['name', 'text', 'fit']);
  checkSource(source);
  const { name = '', text: given = {}, fit: { from, resume, model, ...chosen } = {} } = options;
  const method = chosen.method === 'auto' ? undefined : chosen.method;
  // The number of topics may be chosen later.
  const topics = chosen.topics ?? (resume ?? from)?.topics;
  const plan = planFit({ ...chosen, model, method, topics: topics ?? MERGEABLE_TOPICS, from, resume });
  checkTextPlan(given, plan);
  const isOpen = leavesMethodOpen({ ...options.fit, method });
  const fitSettings: Settings['fit'] = { ...chosen, topics, method: isOpen ? 'auto' : plan.method };
  if (source.kind === 'counts') {
    refuseTextOptions(given);
    return new Project({ name, source, settings: { text: {}, fit: fitSettings } }, { from, resume });
  }
  const { documents, text, isCutUnasked } = await chooseTextOptions(source.documents, given, plan);
  return new Project(
    { name, source: { ...source, documents }, settings: { text, fit: fitSettings } },
    { from, resume },
    isCutUnasked,
  );
}

/**
 * Opens a file that `save` or the workbench wrote, in this release or an earlier one.
 *
 * @example
 * const project = await createProject(await readInput(fileFrom('texts.json', JSON.stringify(documents))));
 * const again = await openProject(fileFrom('texts.webtopics', await project.save()));
 */
export async function openProject(
  file: InputFile,
  options: OpenProjectOptions = {},
): Promise<Project<readonly InputRow[]>> {
  const { tokenizer, signal } = checkOptions(
    'openProject',
    { tokenizer: TEXT_OPTIONS.tokenizer, signal: SIGNAL },
    options,
  );
  const data = await decodeProject(await unzip(file, signal), signal);
  return new Project(tokenizer ? withTokenizer(data, tokenizer) : data);
}
