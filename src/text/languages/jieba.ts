import { cut, initSync } from 'jieba-wasm/web';
// Inlined, so that no file has to be served or found. The package's export map hides this path.
import dataUrl from '../../../node_modules/jieba-wasm/pkg/web/jieba_rs_wasm_bg.wasm?url&inline';

function compile(): Promise<WebAssembly.Module> {
  const binary = atob(dataUrl.slice(dataUrl.indexOf(',') + 1));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return WebAssembly.compile(bytes);
}

/** jieba has one instance. It is never given user words, which would reach every later corpus. */
let compiled: Promise<WebAssembly.Module> | undefined;

export async function loadJieba(): Promise<(run: string) => string[]> {
  initSync({ module: await (compiled ??= compile()) });
  return (run) => cut(run, true);
}
