// The one way in which commands open the output folder of a fit.
import { basename, dirname, join } from 'node:path';
import { indices } from '../core/arrays.ts';
import { WebtopicsError } from '../core/errors.ts';
import { counted } from '../core/units.ts';
import type { LoadOptions } from '../formats/model-file/index.ts';
import { MODEL_NAME } from '../formats/write/exports.ts';
import type { Results } from '../formats/write/results.ts';
import type { Model } from '../models/model-types.ts';
import { EXTENSION, type ProjectData } from '../project/data.ts';
import { decodeProjectLazily } from '../project/decode.ts';
import { withTokenizer } from '../project/preparing.ts';
import { Project } from '../project/project.ts';
import { unzipLazily } from '../project/zip.ts';
import { misuse } from './errors.ts';
import { stampOf, statOf } from './input-files.ts';
import type { Job } from './job.ts';
import { type OutputFile, OutputFolder } from './output-folder.ts';
import { PROJECT_NAME } from './output-names.ts';

/** The help for a command's `<folder>`. */
export const FOLDER = `the --out folder of a fit, or a saved ${EXTENSION} project`;

export interface FitFolder {
  readonly path: string;
  /** As model.safetensors has it: that of a streamed fit has no documents. */
  readonly model: Model;
  /** Replaces some of its files together, and keeps the earlier `setAside`. It refuses if the fit has changed meanwhile. */
  revise(files: readonly OutputFile[], setAside?: readonly string[]): Promise<string[]>;
}

export interface StoredFit {
  /** It has a fit. Its texts are read from the disk each time that they are used. */
  readonly project: Project;
  /** The named model and its corpus, which has the columns. `sampled` tells that they are a sample of a stream. */
  readonly results: Results;
  /** Absent for a saved project. */
  readonly folder?: FitFolder;
}

const refusal = (message: string, cause?: unknown) => new WebtopicsError('invalid-input', message, { cause });

const attachAdvice = (folder: string) =>
  `run \`webtopics attach ${folder} INPUT\` once, with the input that the model was fitted on.`;

export const isProjectFile = (path: string) => path.toLowerCase().endsWith(EXTENSION);

/** The folder that a path stands for, which may be that of its model. */
function folderAt(path: string): string | undefined {
  if (statOf(path)?.isDirectory()) return path;
  return basename(path) === MODEL_NAME ? dirname(path) : undefined;
}

/** The model of an output folder, without its documents. */
export async function openModelFolder(job: Job, path: string, loading: LoadOptions): Promise<FitFolder> {
  const stamp = () => [MODEL_NAME, PROJECT_NAME].map((name) => stampOf(join(path, name))).join();
  const opened = stamp();
  const output = new OutputFolder(job, path);
  return {
    path,
    model: await job.model(path, loading),
    revise: (files, setAside = []) =>
      output.revise(files, () => {
        if (stamp() === opened) return setAside;
        throw refusal(
          `Another command changed ${path} in the meantime, so nothing was replaced. Repeat this one.`,
        );
      }),
  };
}

async function readProject(job: Job, path: string, advice?: string): Promise<ProjectData> {
  const file = await job.inputs.file(path);
  try {
    return await decodeProjectLazily(await unzipLazily(file));
  } catch (error) {
    if (!(error instanceof WebtopicsError)) throw error;
    // Only damage has a cause. A later version keeps its own advice.
    const message =
      advice && error.cause ? `It is damaged or incomplete. To make it again, ${advice}` : error.message;
    throw refusal(`${path}: ${message}`, error);
  }
}

export function isSameFit(model: Model, stored: Model): boolean {
  const bytes = ({ buffer, byteOffset, byteLength }: Float32Array) =>
    Buffer.from(buffer, byteOffset, byteLength);
  return (
    model.topics === stored.topics &&
    bytes(model.wordCounts).equals(bytes(stored.wordCounts)) &&
    model.vocabulary.every((word, w) => word === stored.vocabulary[w]) &&
    (model.docTopic.length === 0 || bytes(model.docTopic).equals(bytes(stored.docTopic)))
  );
}

/** The project of a folder, checked against the model there. Where their names differ, the model's hold. */
async function readFolder(job: Job, path: string, model: Model): Promise<ProjectData> {
  const file = join(path, PROJECT_NAME);
  if (!statOf(file))
    throw refusal(
      `The folder ${path} has no ${PROJECT_NAME}, which holds the documents. To make it, ${attachAdvice(path)}`,
    );
  const data = await readProject(job, file, attachAdvice(path));
  if (!data.fit || !isSameFit(model, data.fit.model))
    throw refusal(
      `${MODEL_NAME} and ${PROJECT_NAME} in ${path} are of different fits. To use the project, give ${file} in place of the folder. To use the model, ${attachAdvice(path)}`,
    );
  const names = indices(model.topics).map((k) => model.names?.[k] ?? '');
  return { ...data, fit: { ...data.fit, names } };
}

/** Opens a fit's output folder or a saved project, without the input. A folder's tables and report are never read. */
export async function openFit(job: Job, path: string, loading: LoadOptions = {}): Promise<StoredFit> {
  const place = folderAt(path);
  if (place === undefined && statOf(path) && !isProjectFile(path))
    throw misuse(`${path} is not a fit. Give ${FOLDER}.`);
  const folder = place === undefined ? undefined : await openModelFolder(job, place, loading);
  const data = await (folder ? readFolder(job, folder.path, folder.model) : readProject(job, path));
  if (!data.fit) throw refusal(`${path} has no topics yet. Find them in the workbench, and save it again.`);
  const project = new Project(loading.tokenizer ? withTokenizer(data, loading.tokenizer) : data);
  return { project, results: { ...project.results(), signal: job.signal }, folder };
}

/** What to say of a fit that holds only a sample, or nothing. */
export function describeSample({ results: { corpus, sampled }, folder }: StoredFit): string[] {
  if (!sampled) return [];
  const size = counted(corpus.ids.length, corpus.passages ? 'passage' : 'document');
  const advice = folder ? ` To store all of it, if it fits in memory, ${attachAdvice(folder.path)}` : '';
  return [`This fit was streamed, so only a random sample of its input is stored: ${size}.${advice}`];
}

/** For a command that changes a folder. */
export function requireFolder(path: string): string {
  const folder = folderAt(path);
  if (folder === undefined) throw misuse(`${path} is not a folder. Give the --out folder of a fit.`);
  return folder;
}
