import pairs from 'opencc-js/dict/TSCharacters';

let table: Uint16Array | undefined;

function readTable(): Uint16Array {
  const simplified = new Uint16Array(0x10000);
  // OpenCC leaves 著 and 妳 to its regional tables, though in modern text they stand for 着 and 你.
  for (const pair of `${pairs}|著 着|妳 你`.split('|')) {
    const [from, to] = pair.split(' ');
    if (from.length === 1 && to.length === 1) simplified[from.charCodeAt(0)] = to.charCodeAt(0);
  }
  return simplified;
}

/** Traditional characters as simplified ones, unit for unit, so that positions hold. */
export function simplify(text: string): string {
  table ??= readTable();
  let result = '';
  let copied = 0;
  for (let i = 0; i < text.length; i++) {
    const unit = table[text.charCodeAt(i)];
    if (unit === 0) continue;
    result += text.slice(copied, i) + String.fromCharCode(unit);
    copied = i + 1;
  }
  return result + text.slice(copied);
}
