// Enough of LaTeX for the words of titles, abstracts and names.

const ACCENTS = new Map(
  Object.entries({
    '`': '\u0300',
    "'": '\u0301',
    '^': '\u0302',
    '~': '\u0303',
    '=': '\u0304',
    u: '\u0306',
    '.': '\u0307',
    '"': '\u0308',
    r: '\u030a',
    H: '\u030b',
    v: '\u030c',
    d: '\u0323',
    c: '\u0327',
    k: '\u0328',
  }),
);
const LETTERS = new Map(
  `ss:ß ae:æ AE:Æ oe:œ OE:Œ o:ø O:Ø aa:å AA:Å l:ł L:Ł i:ı j:ȷ alpha:α beta:β gamma:γ delta:δ epsilon:ε kappa:κ lambda:λ mu:μ
  pi:π sigma:σ tau:τ omega:ω TeX:TeX LaTeX:LaTeX textquoteright:’ textquotesingle:' textendash:– textemdash:— ldots:…
  textless:< textgreater:> copyright:© textcopyright:©`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

const ACCENTED =
  /\\(?:([`'^~=."])|([urHvdck])(?![a-zA-Z]))\s?(?:\{\s?(\\[ij]|\p{L})\s?\}|(\\[ij]\b ?|\p{L}))/gu;
/** Commands whose argument is not prose. */
const REFERENCE = /\\(?:cite[a-z]{0,6}|ref|label|href|begin|end)\{[^{}]{0,500}\}/g;
const COMMAND = /\\([a-zA-Z]+) ?|\\([^a-zA-Z])|[{}]|\$(?![\d ])|(?<![\d ])\$|~/g;

function plainOf(written: string, name?: string, symbol?: string): string {
  if (name) return LETTERS.get(name) ?? (written.endsWith(' ') ? ' ' : '');
  if (symbol) return '&%$#_{}'.includes(symbol) ? symbol : '-/'.includes(symbol) ? '' : ' ';
  return written === '~' ? ' ' : '';
}

/** The text that LaTeX would print, on one line. A command that is not known gives only its argument. */
export function plainText(latex: string): string {
  const accented = (_: string, sign?: string, command?: string, braced?: string, bare?: string) =>
    ((braced ?? bare!).replace('\\', '').trim() + ACCENTS.get(sign ?? command!)).normalize();
  const text = /[\\{}$~]/.test(latex)
    ? latex.replace(REFERENCE, '').replace(ACCENTED, accented).replace(COMMAND, plainOf)
    : latex;
  return text
    .replaceAll(/\s{2,}|[\n\t]/g, ' ')
    .replaceAll('---', '—')
    .replaceAll('--', '–')
    .replaceAll(/``|''/g, '"');
}
