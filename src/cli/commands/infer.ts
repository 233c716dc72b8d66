import { dirname } from 'node:path';
import { invalidOption } from '../../core/checks.ts';
import { BYTE_ORDER_MARK } from '../../formats/write/csv.ts';
import { inChunks } from '../../formats/write/chunks.ts';
import { rowsCsv, type RowUnit } from '../../formats/write/documents.ts';
import type { Results } from '../../formats/write/index.ts';
import { resultsJson } from '../../formats/write/json.ts';
import { evidenceOfEach } from '../../models/evidence.ts';
import { methodOf } from '../../models/registry.ts';
import { Coverage, prepare } from '../apply.ts';
import { misuse } from '../errors.ts';
import type { Job } from '../job.ts';
import { checkDestination, existingAncestor, writeWhole } from '../output-files.ts';
import { InputPieces } from '../pieces.ts';

interface Flags {
  readonly out?: string;
  readonly rows: RowUnit;
  readonly json?: true;
}

export async function infer(job: Job, modelPath: string, paths: string[], flags: Flags): Promise<void> {
  const { terminal, inputs, signal } = job;
  const out = flags.out === '-' || flags.out === '/dev/stdout' ? undefined : flags.out;
  if (out === '') throw invalidOption('--out', 'the name of a file', out);
  if (/\.(xlsx?|ods|tsv)$/i.test(out ?? ''))
    throw invalidOption('--out', 'a .csv, .json or .parquet file', out);
  const json = flags.json ?? /\.json$/i.test(out ?? '');
  const { model, options, loading } = await prepare(job, modelPath, paths);
  const possible = {
    documents: true,
    passages: !json && model.text?.passageWords,
    sentences: !json && methodOf(model).sentences,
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

  const input = await job.stream();
  if (flags.rows !== 'documents' && !('documents' in input))
    throw invalidOption('--rows', 'documents for a file of counts', flags.rows);
  const pieces = new InputPieces(job, input, model, { ...loading, passages: flags.rows === 'passages' });
  let coverage = new Coverage();
  async function* results(): AsyncGenerator<Results> {
    // Parquet takes two passes.
    coverage = new Coverage();
    for await (const piece of pieces.read('Inferred')) {
      const { corpus, source, unknownTokens } = piece;
      coverage.add(piece);
      // The corpus holds only the model's words, so the others were counted as it was read.
      const inference = await model.infer(corpus, options);
      const status = evidenceOfEach(inference.knownTokens, unknownTokens);
      yield { model, corpus, source, inference: { ...inference, unknownTokens, status } };
    }
  }
  const notes: string[] = [];
  const chunks = inChunks(
    json ? resultsJson(model, results()) : rowsCsv(flags.rows, results(), (note) => notes.push(note)),
    signal,
  );
  if (out) {
    // Reading may have opened a vocabulary that was not named.
    checkDestination(out, inputs);
    const parquet = /\.parquet$/i.test(out) && !json && (await import('../../formats/write/parquet.ts'));
    await writeWhole(out, parquet ? parquet.rowsParquet(flags.rows, results, signal) : chunks, signal);
  } else {
    // Programs down a pipe would take the mark that Excel needs for a part of the first name.
    let mark = true;
    for await (const chunk of chunks) {
      await terminal.write(mark && chunk[0] === BYTE_ORDER_MARK ? chunk.slice(1) : chunk);
      mark = false;
    }
  }
  job.tell(input);
  coverage.tell(terminal);
  terminal.note(...notes);
  if (out) terminal.note(`Wrote ${out}.`);
}
