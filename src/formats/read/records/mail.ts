import { TextDecoder } from '@exodus/bytes/encoding-lite.js';
import PostalMime, { type Address } from 'postal-mime';
import { collect, type Bytes, type Source } from '../bytes.ts';
import { badInput, type Context, unreadable } from '../context.ts';
import { textOfHtml } from '../html.ts';
import { checkLimit, INPUT_LIMITS } from '../limits.ts';
import { type Fields, MBOX_LINE, type RecordParser, UNREADABLE } from './formats.ts';
import { bareSubject, ownWords } from './mail-text.ts';

const western = new TextDecoder('windows-1252');

/** postal-mime uses Node 20's TextDecoder, which leaves the quotes and dashes of windows-1252 as control characters. */
const mended = (text: string) =>
  text.replaceAll(/[\x80-\x9f]/g, (control) => western.decode(Uint8Array.of(control.charCodeAt(0))));

function listOf(addresses: readonly (Address | undefined)[] = []): string | null {
  const boxes = addresses.flatMap((each) => each?.group ?? each ?? []);
  const shown = boxes.map(({ name, address }) =>
    name && address ? `${name} <${address}>` : name || address,
  );
  return mended(shown.join('; ')) || null;
}

/** Attachments are not read. */
async function messageOf(bytes: Bytes, name: string): Promise<Fields> {
  const mail = await PostalMime.parse(bytes);
  if (!mail.from && !mail.subject && !mail.date && !mail.text && !mail.html)
    throw badInput(name, 'it has no sender, subject or text. Save the message again.');
  const body = mail.text?.trim() ? mail.text : await textOfHtml(name, [mail.html ?? ''], ['blockquote']);
  return new Map(
    Object.entries({
      date: mail.date?.replace('.000Z', 'Z') ?? null,
      from: listOf([mail.from]),
      to: listOf(mail.to),
      cc: listOf(mail.cc),
      subject: bareSubject(mended(mail.subject ?? '')),
      text: ownWords(mended(body)),
      message_id: mail.messageId ?? null,
      in_reply_to: mail.inReplyTo ?? null,
    }),
  );
}

export const EML: RecordParser = {
  async *read(source) {
    checkLimit('messageBytes', source.size ?? 0, source.name);
    const bytes = await collect(source.name, source.chunks(), INPUT_LIMITS.messageBytes + 1);
    checkLimit('messageBytes', bytes.length, source.name);
    yield [await messageOf(bytes, source.name)];
  },
};

const NEWLINE = 10;
const CAPITAL_F = 70;
/** Enough bytes to hold a separating line and the start of the next. */
const SEPARATOR_BYTES = 512;

/** Each message may have another encoding, so they are told apart as bytes. Each starts with its separating line. */
async function* messagesOf(source: Source): AsyncGenerator<Bytes> {
  let parts: Bytes[] = [];
  let length = 0;
  let unseen: Bytes = new Uint8Array();

  async function* cut(bytes: Bytes, end: number): AsyncGenerator<Bytes> {
    let start = 0;
    for (let i = bytes.indexOf(NEWLINE); i >= 0 && i < end; i = bytes.indexOf(NEWLINE, i + 1)) {
      if (
        bytes[i + 1] !== CAPITAL_F ||
        !MBOX_LINE.test(western.decode(bytes.subarray(i + 1, i + SEPARATOR_BYTES)))
      )
        continue;
      yield await collect(source.name, [...parts, bytes.subarray(start, i + 1)]);
      [parts, length, start] = [[], 0, i + 1];
    }
    parts.push(bytes.subarray(start, end));
    checkLimit('messageBytes', (length += end - start), source.name);
    unseen = bytes.subarray(end);
  }

  for await (const chunk of source.chunks()) {
    const bytes = await collect(source.name, [unseen, chunk]);
    yield* cut(bytes, Math.max(0, bytes.length - SEPARATOR_BYTES));
  }
  yield* cut(unseen, unseen.length);
  yield await collect(source.name, parts);
}

export const MBOX: RecordParser = {
  async *read(source: Source, context: Context) {
    let number = 0;
    for await (const bytes of messagesOf(source)) {
      if (!MBOX_LINE.test(western.decode(bytes.subarray(0, SEPARATOR_BYTES)).replace('ï»¿', ''))) continue;
      const place = `${source.name}, message ${++number}`;
      yield [
        await messageOf(bytes.subarray(bytes.indexOf(NEWLINE) + 1), place).catch((cause: unknown) => {
          const { message } = unreadable(place, 'mail', cause);
          context.note(`${message} Its row is left empty.`);
          return new Map([[UNREADABLE, message]]);
        }),
      ];
    }
  },
};
