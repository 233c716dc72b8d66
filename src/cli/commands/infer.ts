import { dirname } from 'node:path';
import { invalidOption } from '../../core/checks.ts';
import { BYTE_ORDER_MARK } from '../../formats/write/csv.ts';
import { listExports } from '../../formats/write/index.ts';
import { encode, prepare } from '../apply.ts';
import { misuse } from '../errors.ts';
import type { Job } from '../job.ts';
import { checkDestination, existingAncestor, writeWhole } from '../output-files.ts';

interface Flags {
  readonly out?: string;
  readonly rows: 'documents' | 'passages' | 'sentences';
  readonly json?: true;
}

export async function infer(job: Job, modelPath: string, paths: string[], flags: Flags): Promise<void> {
  const { terminal, inputs, signal } = job;
  const out = flags.out === '-' || flags.out === '/dev/stdout' ? undefined : flags.out;
  if (out === '') throw invalidOption('--out', 'the name of a file', out);
  const json = flags.json ?? /\.json$/i.test(out ?? '');
  const prepared = await prepare(job, modelPath, paths);
  const { model, options } = prepared;
  const { text, kind } = model;
  const possible = {
    documents: true,
    passages: !json && text?.passageWords,
    sentences: !json && kind === 'ratm',
  };
  if (!possible[flags.rows]) {
    throw invalidOption(
      '--rows',
      json ? 'documents for JSON' : 'a unit that the model was fitted on',
      flags.rows,
    );
  }
  if (out) {
    checkDestination(out, inputs);
    const folder = inputs.nameOf(existingAncestor(dirname(out)));
    if (folder !== undefined) {
      throw misuse(
        `${out} is inside the input folder ${folder}, where a later run would read it. Give another --out.`,
      );
    }
  }

  const { corpus, source, unknownTokens } = await encode(job, prepared, flags.rows === 'passages');
  const inference = { ...(await model.infer(corpus, options)), unknownTokens };
  const name = json ? 'results.json' : `${flags.rows}.csv`;
  const file = listExports({ model, corpus, source, inference, signal }).find(
    (candidate) => candidate.name === name,
  );
  if (!file) throw invalidOption('--rows', 'documents for this input', flags.rows);
  if (out) {
    // Reading may have opened a vocabulary that was not named.
    checkDestination(out, inputs);
    await writeWhole(out, file.chunks(), signal);
    return terminal.note(`Wrote ${out}.`);
  }
  // Programs down a pipe would take the mark that Excel needs for a part of the first name.
  let mark = true;
  for await (const chunk of file.chunks()) {
    await terminal.write(mark && chunk[0] === BYTE_ORDER_MARK ? chunk.slice(1) : chunk);
    mark = false;
  }
}
