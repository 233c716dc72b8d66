import { execFile } from 'node:child_process';
import { createReadStream, existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright';
import { CHROME_FLAGS, findChrome, WEBGPU_FLAG } from '../../scripts/chrome.ts';

const BASE = '/some/sub-path/';
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Builds the site as `npm run build:demo` does, into a temporary folder. Run it from the repository's root. */
export async function buildSite(): Promise<{ folder: string; remove: () => void }> {
  const folder = mkdtempSync(join(tmpdir(), 'webtopics-site-'));
  const command = [
    'node_modules/vite/bin/vite.js',
    'build',
    '--config',
    'demo/vite.config.ts',
    '--outDir',
    folder,
  ];
  await promisify(execFile)(process.execPath, command, { env: { ...process.env, NODE_ENV: 'production' } });
  return { folder, remove: () => rmSync(folder, { recursive: true }) };
}

/** Serves a folder as the plainest host would: under a sub-path, and with no header but the type. */
export async function serve(folder: string): Promise<{ url: string; close: () => void }> {
  const server = createServer(({ url = '' }, response) => {
    const path = join(folder, new URL(url, 'http://localhost').pathname.slice(BASE.length) || 'index.html');
    if (!url.startsWith(BASE) || !existsSync(path) || !statSync(path).isFile())
      return void response.writeHead(404).end();
    response.setHeader('Content-Type', TYPES[extname(path)] ?? 'application/octet-stream');
    createReadStream(path).pipe(response);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${BASE}`, close: () => server.close().closeAllConnections() };
}

export function launch({ webgpu }: { webgpu: boolean }) {
  const flags = webgpu ? [WEBGPU_FLAG] : ['--disable-gpu', '--disable-features=WebGPU,WebGPUService'];
  return chromium.launch({ executablePath: findChrome(), args: [...CHROME_FLAGS, ...flags] });
}
