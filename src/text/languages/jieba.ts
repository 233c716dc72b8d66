// Inlined, so that no file has to be served or found. The package's export map hides this path.
import dataUrl from '../../../node_modules/jieba-wasm/pkg/web/jieba_rs_wasm_bg.wasm?url&inline';

/**
 * The module is called without its generated bindings, which decode every word into a string and so take as
 * long as the segmentation does. Only the words' lengths are needed.
 */
interface Jieba {
  readonly memory: WebAssembly.Memory;
  readonly __wbindgen_export_2: WebAssembly.Table;
  __wbindgen_start(): void;
  __wbindgen_malloc(bytes: number, alignment: number): number;
  __wbindgen_free(pointer: number, bytes: number, alignment: number): void;
  __externref_drop_slice(pointer: number, count: number): void;
  /** Frees its UTF-8 input, reports each word to __wbindgen_string_new, and returns an array of handles. */
  cut(pointer: number, bytes: number, guessUnknownWords: number): [pointer: number, count: number];
}

type Cut = (run: string) => number[];

/** 〓 stands in for a unit that is not three bytes of UTF-8, so that lengths in bytes give lengths in units. */
const STAND_IN = 0x3013;

function compile(): Promise<WebAssembly.Module> {
  const binary = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return WebAssembly.compile(bytes);
}

async function start(): Promise<Cut> {
  const module = await compile();
  let lengths: number[] = [];
  const unexpected = (name: string) => () => {
    throw new Error(`jieba called ${name}.`);
  };
  const wbg = {
    ...Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, unexpected(name)])),
    __wbindgen_init_externref_table: () => void jieba.__wbindgen_export_2.grow(4),
    __wbindgen_string_new: (_: number, bytes: number) => void lengths.push(bytes / 3),
  };
  const jieba = (await WebAssembly.instantiate(module, { wbg })).exports as unknown as Jieba;
  jieba.__wbindgen_start();

  let memory = new Uint8Array(0);
  return (run) => {
    if (run.length === 1) return [1];
    const pointer = jieba.__wbindgen_malloc(3 * run.length, 1);
    // Growing the memory empties its views.
    if (memory.length === 0) memory = new Uint8Array(jieba.memory.buffer);
    for (let i = 0, at = pointer; i < run.length; i++) {
      let unit = run.charCodeAt(i);
      if (unit < 0x800 || (unit & 0xf800) === 0xd800) unit = STAND_IN;
      memory[at++] = 0xe0 | (unit >> 12);
      memory[at++] = 0x80 | ((unit >> 6) & 0x3f);
      memory[at++] = 0x80 | (unit & 0x3f);
    }
    lengths = [];
    const [handles, count] = jieba.cut(pointer, 3 * run.length, 1);
    jieba.__externref_drop_slice(handles, count);
    jieba.__wbindgen_free(handles, 4 * count, 4);
    return lengths;
  };
}

/** The dictionary is slow to unpack, so one instance serves all. It is never given a user's words. */
let started: Promise<Cut> | undefined;

/** A function from a run of Chinese to the lengths of its words. It may split a surrogate pair. */
export function loadJieba(): Promise<Cut> {
  return (started ??= start());
}
