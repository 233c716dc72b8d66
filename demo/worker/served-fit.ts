import type { Members } from '../../src/project/data.ts';
import { EDITS, PLACE_HEADER } from '../../src/project/served.ts';
import { writeZip } from '../../src/project/zip.ts';
import type { Keeper, Standing } from './keeper.ts';

const STOPPED = 'The command `webtopics open` has stopped.';
const CHANGED = 412;
const MISSING = 410;

/** The fit that `webtopics open` serves, which also keeps the changes to it. */
export class ServedFit implements Keeper {
  readonly #url: string;
  /** Of the file of changes as this tab last saw it. */
  #revision: string | null = null;
  #place = '';
  #saved?: Members;

  constructor(url: string) {
    this.#url = url;
  }

  get file(): string {
    return this.#place;
  }

  /** Until the file is made, the address is that of the fit itself. */
  get address() {
    return this.#revision === null ? {} : { edits: this.#place.split(/[\\/]/).at(-1) };
  }

  another(): Keeper {
    return new ServedFit(this.#url);
  }

  #request(init: RequestInit, edits?: string): Promise<Response> {
    const url = new URL(this.#url);
    if (edits !== undefined) url.searchParams.set(EDITS, edits);
    return fetch(url, init).catch(() => new Response(STOPPED, { status: 503 }));
  }

  #record({ headers }: Response): void {
    this.#revision = headers.get('ETag');
    this.#place = decodeURIComponent(headers.get(PLACE_HEADER)!);
  }

  /** The file of changes that `edits` names or, without one, the latest. */
  async load(edits: string | undefined, signal: AbortSignal): Promise<Blob> {
    const response = await this.#request({ signal }, edits);
    if (!response.ok) throw new Error(`The fit could not be opened. ${await response.text()}`);
    const bytes = await response.arrayBuffer().catch(() => {
      throw new Error('The fit could not be read to its end. See what `webtopics open` printed.');
    });
    this.#record(response);
    return new Blob([bytes]);
  }

  /** A tab that has no file yet is behind once another tab has made one. */
  async standing(): Promise<Standing> {
    const { ok, status, headers } = await this.#request({ method: 'HEAD' }, this.address.edits);
    if (status === MISSING) return 'gone';
    return ok && headers.get('ETag') !== this.#revision ? 'changed' : 'same';
  }

  /** Sends the members that have changed. */
  async save(members: Members): Promise<boolean> {
    const changed = new Map([...members].filter(([name, blob]) => this.#saved?.get(name) !== blob));
    const headers = this.#revision === null ? undefined : { 'If-Match': this.#revision };
    const response = await this.#request({ method: 'PUT', headers, body: await writeZip(changed, 0) });
    if (response.status === CHANGED) return false;
    if (!response.ok) throw new Error(await response.text());
    this.#saved = members;
    this.#record(response);
    return true;
  }
}
