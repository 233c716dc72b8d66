import { randomBytes } from 'node:crypto';
import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { dirname, extname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../core/errors.ts';
import { EDITS, FIT_LINK, ISOLATION_HEADERS, PLACE_HEADER } from '../project/served.ts';
import { blobOf } from '../project/zip.ts';
import { attempt, systemCode } from './errors.ts';
import { statOf } from './input-files.ts';
import type { Terminal } from './terminal.ts';
import type { Place, WorkbenchEdits } from './workbench-edits.ts';

const HEADERS = {
  ...ISOLATION_HEADERS,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

const TYPES: Record<string, string | undefined> = {
  '.html': 'text/html; charset=utf-8',
  '.txt': 'text/plain; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
};
const BYTES = 'application/octet-stream';

/** A site whose name has been pointed at this computer sends that name. Any port will do, so that a tunnel works. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const FIT = 'fit';

function answer(response: ServerResponse, status: number, text: string, type = '.txt'): void {
  response.writeHead(status, { 'Content-Type': TYPES[type] }).end(text);
}

function placeHeaders({ path, revision }: Place) {
  return { [PLACE_HEADER]: encodeURIComponent(path), ...(revision && { ETag: revision }) };
}

/** Answers for the workbench and one fit, under a path that nobody can guess. */
export class WorkbenchServer {
  readonly path = `/${randomBytes(16).toString('hex')}/`;
  /** The built workbench lies beside the command's own file. */
  readonly #site = join(dirname(fileURLToPath(import.meta.url)), 'workbench');
  /** A request picks one of these, and never becomes a path itself. */
  readonly #files = new Map<string, string>();
  readonly #page: string;
  readonly #terminal: Terminal;
  readonly #edits: WorkbenchEdits | undefined;

  constructor(terminal: Terminal, edits?: WorkbenchEdits) {
    this.#terminal = terminal;
    this.#edits = edits;
    const index = join(this.#site, 'index.html');
    const page = attempt('read', index, () => readFileSync(index, 'utf8'));
    this.#page = edits ? page.replace('</head>', `<link rel="${FIT_LINK}" href="${FIT}" /></head>`) : page;
    for (const name of readdirSync(this.#site, { recursive: true, encoding: 'utf8' })) {
      const file = join(this.#site, name);
      if (file !== index && statOf(file)?.isFile()) this.#files.set(name.replaceAll(sep, '/'), file);
    }
    // The workbench shares the library's copy of the Chinese dictionary.
    const chunks = join(this.#site, '../chunks');
    for (const name of readdirSync(chunks))
      if (name.startsWith('jieba-wasm-')) this.#files.set(`assets/${name}`, join(chunks, name));
  }

  handle(request: IncomingMessage, response: ServerResponse): void {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    this.#route(request, response).catch((error: unknown) => {
      const isPageGone = ['ERR_STREAM_PREMATURE_CLOSE', 'ECONNRESET'].includes(systemCode(error) ?? '');
      if (!isPageGone) this.#terminal.note(messageOf(error));
      if (response.headersSent) response.destroy();
      else answer(response, 500, messageOf(error));
    });
  }

  async #route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url = '', headers } = request;
    const { host = '', origin = `http://${host}` } = headers;
    if (!OWN_HOST.test(host) || origin !== `http://${host}`)
      return answer(response, 403, 'Only the workbench on this computer is answered.');
    const name = url.startsWith(this.path) ? url.slice(this.path.length).split('?')[0] : undefined;
    const edits = name === FIT ? this.#edits : undefined;
    const file = name && this.#files.get(name);
    if (name !== '' && !edits && !file)
      return answer(
        response,
        404,
        'The address changes each time that `webtopics open` starts. Use the one that it printed.',
      );

    if (edits && method === 'PUT') {
      const place = await edits.save(await blobOf(request), headers['if-match']);
      if (!place) return answer(response, 412, 'The file has changed.');
      return void response.writeHead(204, placeHeaders(place)).end();
    }
    if (edits && (method === 'GET' || method === 'HEAD')) {
      const wanted = new URL(url, origin).searchParams.get(EDITS);
      const place = wanted === null ? edits.place : edits.placeNamed(wanted);
      if (!place)
        return answer(
          response,
          410,
          'That file of changes is not there. Use the address that `webtopics open` printed.',
        );
      response.writeHead(200, { 'Content-Type': BYTES, ...placeHeaders(place) });
      return method === 'HEAD' ? void response.end() : pipeline(edits.load(place), response);
    }
    if (method !== 'GET') return answer(response, 405, 'This can only be read.');
    if (!file) return answer(response, 200, this.#page, '.html');
    response.writeHead(200, { 'Content-Type': TYPES[extname(file)] ?? BYTES });
    return pipeline(createReadStream(file), response);
  }
}
