// whatsapp-chat-parser finds no message in Arabic digits, reads 下午3:04 as morning, and takes a file only whole.
import type { Source } from '../bytes.ts';
import { at, type Context, LineTally } from '../context.ts';
import { checkLimit } from '../limits.ts';
import { isBlank, linesOf } from '../text.ts';
import { type ChatLine, readChatLine, withoutMarks } from './chat-lines.ts';
import type { Fields } from './formats.ts';

const AFTERNOON =
  /p\.?\s?m|nachm|(?<!vor)mittags|abends|tarde|noche|noite|ÖS|μ\.?μ|\bCH\b|ptg|下午|晚上|傍晚|中午|午後|오후|शाम|दोपहर|^[\s،,]*م\s*$|بعدازظهر/i;
const MORNING =
  /a\.?\s?m|vorm|morgens|manhã|mañana|madrugada|ÖÖ|π\.?μ|\bSA\b|上午|凌晨|午前|오전|सुबह|^[\s،,]*ص\s*$/i;
const NIGHT = /nachts|रात/;

/** What stands in for a picture or a file. A caption may follow it. */
const MEDIA = new RegExp(
  [
    String.raw`^<[^<>\n]{2,200}>(?:\n|$)`,
    String.raw`^[^\n]{1,200}\.[a-z\d]{2,4} \([\p{L}\p{M} ]{3,40}\)(?:\n|$)`,
    String.raw`^(?:\S+ ){1,2}(?:omitted|weggelassen|omitid[oa]|omise?|absente?|omess[oa]|ocultad[oa]|weggelaten|отсутствует)$`,
    String.raw`^\p{L}+: https://maps\.google\.com/\S+$`,
    '^null$',
  ].join('|'),
  'u',
);
const DELETED =
  /^(?:This message was deleted|You deleted this message|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Se eliminó este mensaje|Eliminaste este mensaje|Este mensaje fue eliminado|Ce message a été supprimé|Vous avez supprimé ce message|Questo messaggio è stato eliminato|Hai eliminato questo messaggio|Mensagem apagada|Essa mensagem foi apagada|Você apagou essa mensagem|Dit bericht is verwijderd|Bu mesaj silindi|Pesan ini telah dihapus|Данное сообщение удалено|تم حذف هذه الرسالة)\.?$/;
const CALL =
  /^(?:Missed (?:group )?(?:voice|video) call|Verpasster (?:Sprach|Video)anruf|(?:Video)?[lL]lamada perdida)$/;
/** Such as "<This message was edited>". */
const EDITED = / <(?:\p{L}+ ){1,5}\p{L}+\.?>$/u;

type Order = 'year first' | 'day first' | 'month first';

function calendarDate([first, middle, last]: readonly string[], order: Order): number[] {
  const parts = {
    'year first': [first, middle, last],
    'day first': [last, middle, first],
    'month first': [last, first, middle],
  };
  const [year, month, day] = parts[first.length > 2 ? 'year first' : order].map(Number);
  // Thai telephones count the years of the Buddhist era.
  return [year < 100 ? 2000 + year : year > 2400 ? year - 543 : year, month, day];
}

/** How far the dates move in all, in days, when read in this order. Infinite if one of them does not exist. */
function distance(dates: readonly (readonly string[])[], order: Order): number {
  const days = dates.map((date) => {
    const [year, month, day] = calendarDate(date, order);
    return month >= 1 && month <= 12 && day >= 1 && day <= 31 ? 372 * year + 31 * month + day : NaN;
  });
  const total = days.reduce((sum, day, i) => sum + Math.abs(day - days[Math.max(0, i - 1)]), 0);
  return Number.isNaN(total) ? Infinity : total;
}

/** The export does not say which comes first. A day past the twelfth does; failing that, messages follow each other closely. */
async function findOrder(source: Source, context: Context): Promise<Order> {
  const dates: (readonly string[])[] = [];
  let isSure = false;
  for await (const { lines } of linesOf(source, context)) {
    for (const line of lines) {
      const date = readChatLine(line)?.date;
      if (!date || date.join() === dates.at(-1)?.join()) continue;
      dates.push(date);
      isSure ||= Number(date[0]) > 12 || Number(date[1]) > 12;
    }
    if (isSure && dates.length > 50) break;
  }
  const orders: Order[] = ['day first', 'month first', 'year first'];
  const [dayFirst, monthFirst, yearFirst] = orders.map((order) => distance(dates, order));
  // 23/03/01 is a date in either order, but in only one do the years stay put.
  const order =
    yearFirst < Math.min(dayFirst, monthFirst) ? orders[2] : orders[monthFirst < dayFirst ? 1 : 0];
  if (!isSure && dates.some(([first, middle]) => Number(first) !== Number(middle)))
    context.note(
      `${source.name}: its dates could have the day or the month first. They are read with the ${order}.`,
    );
  return order;
}

function hourOf({ hour, words }: ChatLine): number {
  if (hour > 12) return hour;
  if (NIGHT.test(words)) return hour % 12 < 6 ? hour % 12 : hour + 12;
  return AFTERNOON.test(words) ? (hour % 12) + 12 : MORNING.test(words) ? hour % 12 : hour;
}

function timeOf(line: ChatLine, order: Order): string {
  const [year, month, day, hour] = [...calendarDate(line.date, order), hourOf(line)].map((part) =>
    String(part).padStart(2, '0'),
  );
  return `${year}-${month}-${day}T${hour}:${line.minute}:${line.second ?? '00'}`;
}

/** What a message is, and its sender's own words. */
function contentOf(written: string, isAppText: boolean): { kind: string; text: string } {
  const whole = written.trim();
  if (DELETED.test(whole)) return { kind: 'deleted', text: '' };
  const media = MEDIA.exec(whole);
  if (media) return { kind: 'media', text: whole.slice(media[0].length).replace(EDITED, '') };
  if (isAppText || CALL.test(whole)) return { kind: 'other', text: '' };
  return { kind: 'text', text: whole.replace(EDITED, '') };
}

export async function* read(source: Source, context: Context): AsyncGenerator<Fields[]> {
  const order = await findOrder(source, context);
  const notices = new LineTally();
  const above = new LineTally();
  let open: ChatLine | undefined;
  let text = '';
  // iOS gives its notices a sender, and tells them only by a mark. Its first line is such a notice.
  let marksNotices: boolean | undefined;

  function close(batch: Fields[]): void {
    if (open?.sender === undefined) return;
    const content = contentOf(text, open.isMarked && marksNotices!);
    batch.push(new Map(Object.entries({ date: timeOf(open, order), sender: open.sender, ...content })));
  }

  for await (const { lines, first } of linesOf(source, context)) {
    const batch: Fields[] = [];
    lines.forEach((written, i) => {
      const line = readChatLine(written);
      if (!line && !open && !isBlank(written)) above.add(first + i);
      if (!line) return void (text += `\n${withoutMarks(written)}`);
      close(batch);
      marksNotices ??= line.isMarked;
      if (line.sender === undefined) notices.add(first + i);
      open = line;
      text = line.text;
    });
    checkLimit('textLength', text.length, at(source.name, first));
    yield batch;
  }
  const last: Fields[] = [];
  close(last);
  yield last;
  above.report(context, source.name, 'skipped', 'line', ' above the messages');
  notices.report(context, source.name, 'skipped', 'notice', ' of the app');
}
