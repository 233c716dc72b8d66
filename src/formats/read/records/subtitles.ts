// SRT and WebVTT. @plussub/srt-vtt-parser fails on the files that YouTube gives, and `subtitle` needs Node's streams.
import type { Source } from '../bytes.ts';
import { at, type Context } from '../context.ts';
import { decodeEntities } from '../html.ts';
import { checkLimit } from '../limits.ts';
import { isBlank, linesOf } from '../text.ts';
import type { Cell } from '../types.ts';
import { CUE_TIMES, type Fields } from './formats.ts';

interface Cue {
  readonly start: number;
  readonly end: number;
  readonly lines: string[];
}

const VOICE = /<v(?:\.[^\s<>]*)? ([^<>]{1,200})>/;
/** Tags, times within a cue, and the codes for position that some editors add. */
const MARKUP = /<\/?[a-z\d][^<>]{0,300}>|\{[\\a-z][^{}]{0,100}\}/gi;
/** Sounds, and the signs for music and for another speaker. */
const UNSPOKEN = /\[[^[\]]{0,80}\]|[♪♫]|^\s*(?:>>+|[-–](?!\d))/g;
const SPEAKER = /^([^\s:.,!?\d][^:,!?]{0,40}): /;
const SAMPLE_CUES = 50;

function seconds(time: string): number {
  const parts = time.replace(',', '.').split(':');
  return Number(parts.reduce((total, part) => 60 * total + Number(part), 0).toFixed(3));
}

/** A cue ends at an empty line, or at the next cue's times, whose number then stands above them. */
async function* cuesOf(source: Source, context: Context): AsyncGenerator<Cue[]> {
  let open: Cue | undefined;
  let length = 0;
  for await (const { lines, first } of linesOf(source, context)) {
    const batch: Cue[] = [];
    for (const line of lines) {
      const times = line.includes('-->') ? CUE_TIMES.exec(line) : null;
      if (times && /^\s*\d+\s*$/.test(open?.lines.at(-1) ?? '')) open!.lines.pop();
      // YouTube starts a cue with a line of one space, and some editors with an empty one.
      if (open && (times || (isBlank(line) && open.lines.length > 0))) {
        batch.push(open);
        open = undefined;
      }
      if (times) [open, length] = [{ start: seconds(times[1]), end: seconds(times[2]), lines: [] }, 0];
      if (times || !open || isBlank(line)) continue;
      open.lines.push(line);
      length += line.length;
    }
    checkLimit('textLength', length, at(source.name, first));
    yield batch;
  }
  if (open) yield [open];
}

const plainLines = ({ lines }: Cue) =>
  lines.map((line) => decodeEntities(line.replace(MARKUP, '')).trim()).filter(Boolean);

/** Meeting programs put a name before most cues. Automatic captions roll: each cue repeats the end of the last. */
async function findHabits(source: Source, context: Context) {
  const sample: string[][] = [];
  for await (const cues of cuesOf(source, context)) {
    sample.push(...cues.slice(0, SAMPLE_CUES).map(plainLines));
    if (sample.length >= SAMPLE_CUES) break;
  }
  const named = sample.filter(([line = '']) => SPEAKER.test(line));
  const repeating = sample.filter(
    (lines, c) => c > 0 && lines.length > 0 && lines[0] === sample[c - 1].at(-1),
  );
  return {
    namesSpeakers: named.length > 1 && 2 * named.length > sample.length,
    rolls: 3 * repeating.length > sample.length && repeating.some((lines) => lines.length > 1),
  };
}

export async function* read(source: Source, context: Context): AsyncGenerator<Fields[]> {
  const { namesSpeakers, rolls } = await findHabits(source, context);
  let shown: string | undefined;

  function fieldsOf(cue: Cue): Fields[] {
    const all = plainLines(cue);
    const lines = rolls && all[0] === shown ? all.slice(1) : all;
    shown = all.at(-1) ?? shown;
    if (rolls && lines.length === 0) return [];
    const spoken = lines
      .map((line) => line.replace(UNSPOKEN, ' '))
      .join(' ')
      .replaceAll(/\s+/g, ' ')
      .trim();
    const named = namesSpeakers ? SPEAKER.exec(spoken) : null;
    const speaker = VOICE.exec(cue.lines[0] ?? '')?.[1] ?? named?.[1] ?? null;
    const text = spoken.slice(named?.[0].length ?? 0);
    return [new Map<string, Cell>(Object.entries({ start: cue.start, end: cue.end, speaker, text }))];
  }
  for await (const cues of cuesOf(source, context)) yield cues.flatMap(fieldsOf);
}
