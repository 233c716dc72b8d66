// A message's own words. Replies repeat what they answer, which would count a thread's first message again and again.

const WROTE =
  'wrote|writes|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev|napisał\\S*|пишет|написал\\S*|写道|寫道';
/** "On Monday, Ada wrote:", which may be wrapped. */
const ATTRIBUTION = new RegExp(
  String.raw`^(?:(?:On|Am|Le|El|Il|Em|Op|In article) [^\n]{0,200}\n|[^\n]{0,200}<\n)?[^\n]{0,200}(?:(?:${WROTE})[^\n:]{0,100}[:：]|@[^\n]{1,80}> ?:)[ \t]*$`,
  'gm',
);
/** With a time, and with no line marked as a quotation, all that follows is the earlier message. */
const DATED_ATTRIBUTION = new RegExp(
  String.raw`^(?:On|Am|Le|El|Il|Em|Op) [^\n]{0,80}\d:\d\d[^]{0,200}(?:${WROTE})[^\n:]{0,100}:[ \t]*$`,
  'm',
);
/** Below these lines, Outlook and others copy the earlier message without marks. */
const COPY_START =
  /^[ \t]*-{2,} ?(?:Original Message|Reply message|Forwarded (?:message|by)|Ursprüngliche Nachricht|Message d'origine|Mensaje original|Messaggio originale|Mensagem original|Oorspronkelijk bericht|原始邮件).*$|^Begin forwarded message:|^[ \t]*\*?(?:From|Von|De|Da|Van|От|发件人) ?[:：].*\n(?:.*\n){0,3}?[ \t]*\*?(?:Sent|Date|Gesendet|Datum|Envoyé|Enviado(?: el)?|Inviato|Verzonden|Отправлено|发送时间) ?[:：]/im;
const HEADER_LINE = /^[ \t]*(?:\*?(?:From|Sent|Date|To|Cc|Subject):.*|-{2,}.*|Begin forwarded message:)$/gim;
/** An mbox file puts the same mark before a line that starts with "From ". */
const QUOTED_LINE = /^(?!>From )(?:[ \t]*\|?>|:(?= |$)).*\n?/gm;
/** Some programs lose the space after the two hyphens, and then only a short rest is taken for a signature. */
const SIGNATURE =
  /^(?:-- (?![^]{3000})|--(?![^]{400})|-{5,} next part -{5,} *|Sent from my \w+.{0,30}$(?![^]{400}))$/m;

const before = (text: string, end: number) => (end < 0 ? text : text.slice(0, end));

/** Without quotations of earlier messages, and without the signature. A message that only forwards another keeps that. */
export function ownWords(body: string): string {
  let text = body.replaceAll(/\r\n?/g, '\n');
  const own = before(text, text.search(COPY_START));
  text = /\p{L}/u.test(own) ? own : text.replace(HEADER_LINE, '');
  const unmarkedCopy = text.search(DATED_ATTRIBUTION);
  if (text.search(QUOTED_LINE) < 0 && /\p{L}/u.test(before(text, unmarkedCopy)))
    text = before(text, unmarkedCopy);
  const whole = text;
  const unquoted = text
    .replace(ATTRIBUTION, (line, start: number) => {
      const isAboveQuote = /^\s*[>|:]/.test(whole.slice(start + line.length, start + line.length + 20));
      // "As Darwin wrote:" is the writer's own, and has neither a time nor an address.
      return isAboveQuote || /\d:\d\d|@/.test(line) ? '' : line;
    })
    .replace(QUOTED_LINE, '')
    .replaceAll(/^>/gm, '');
  return before(unquoted, unquoted.search(SIGNATURE))
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replaceAll(/\n{3,}/g, '\n\n')
    .trim();
}

/** Without "Re:", "Fwd:" and a mailing list's name. */
export function bareSubject(subject: string): string {
  return subject.replace(
    /^(?:\s*(?:(?:re|fwd?|aw|wg|tr|rv|sv|回复|答复|转发) ?[:：]|\[[^\]]{1,40}\]))+\s*/i,
    '',
  );
}
