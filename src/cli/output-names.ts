import { randomBytes } from 'node:crypto';
import { MODEL_NAME, OTHER_EXPORTS } from '../formats/write/exports.ts';
import { EXTENSION } from '../project/data.ts';

export const CHECKPOINT = 'checkpoint.safetensors';

/** The fit with its corpus and texts, for the commands that work on a folder. */
export const PROJECT_NAME = `project${EXTENSION}`;

/** Every file that may accompany a model. */
export const EXPORT_NAMES = [...OTHER_EXPORTS.map(({ name }) => name), 'report.html', PROJECT_NAME];

/** Matches the subfolders that OutputFolder makes. mkdtemp adds the six characters. */
const FIT_FOLDER = /^(unfinished|earlier)-fit-\w{6}$/;
const PARTIAL_FILE = /^unfinished-[\da-f]{8}-.*\.partial$/s;

const EDITS_FILE = /^edits-([\da-f]{8})(-\d+)?\.webtopics$/;

/** The project in which `webtopics open` keeps the changes to a fit. Copies are numbered from 1. */
export function editsName(fitId: string, copy: number): string {
  return `edits-${fitId}${copy > 1 ? `-${copy}` : ''}${EXTENSION}`;
}

/** The id of the fit whose changes a file of this name holds, if it does. */
export function editedFit(name: string): string | undefined {
  return EDITS_FILE.exec(name)?.[1];
}

/** A file's name while it is being written. It is visible, since a killed command leaves it behind. */
export function partialName(name: string): string {
  return `unfinished-${randomBytes(4).toString('hex')}-${name.slice(0, 60)}.partial`;
}

/** Whether a running command is writing this file or folder, or an interrupted one was. */
export function isUnfinished(name: string): boolean {
  return PARTIAL_FILE.test(name) || FIT_FOLDER.exec(name)?.[1] === 'unfinished';
}

/** The command's own files among a folder's entries. A documents.csv with no sign of a fit is the user's. */
export function outputsAmong(entries: readonly string[], folderName: string): string[] {
  const models = [MODEL_NAME, CHECKPOINT];
  const hasFit = FIT_FOLDER.test(folderName) || models.some((name) => entries.includes(name));
  const names = hasFit ? [...models, ...EXPORT_NAMES] : [];
  return entries.filter((name) => names.includes(name) || PARTIAL_FILE.test(name) || EDITS_FILE.test(name));
}
