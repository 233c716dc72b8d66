import type { Members } from '../../src/project/data.ts';
import { MANIFEST } from '../../src/project/schema.ts';
import { PLACE_HEADER } from '../../src/project/served.ts';
import { writeZip } from '../../src/project/zip.ts';

const STOPPED = 'The command `webtopics open` has stopped.';
const CHANGED = 412;

/** The fit that `webtopics open` serves, which also keeps the changes to it. */
export class ServedFit {
  readonly #url: string;
  /** Of the file of changes as this tab last saw it. */
  #revision: string | null = null;
  #place = '';
  #saved?: Members;

  constructor(url: string) {
    this.#url = url;
  }

  #request(init: RequestInit): Promise<Response> {
    return fetch(this.#url, init).catch(() => new Response(STOPPED, { status: 503 }));
  }

  #record({ headers }: Response): string {
    this.#revision = headers.get('ETag');
    return (this.#place = decodeURIComponent(headers.get(PLACE_HEADER)!));
  }

  async load(signal: AbortSignal): Promise<{ file: Blob; place: string }> {
    const response = await this.#request({ signal });
    if (!response.ok) throw new Error(`The fit could not be opened. ${await response.text()}`);
    const bytes = await response.arrayBuffer().catch(() => {
      throw new Error('The fit could not be read to its end. See what `webtopics open` printed.');
    });
    return { file: new Blob([bytes]), place: this.#record(response) };
  }

  async #put(members: Members, revision: string | null): Promise<Response> {
    const headers = revision === null ? undefined : { 'If-Match': revision };
    return this.#request({ method: 'PUT', headers, body: await writeZip(members, 0) });
  }

  /** Sends the members that have changed. If another tab has saved meanwhile, this one becomes a copy. Gives its file. */
  async save(members: Members): Promise<string> {
    const saved = this.#saved;
    const changed = new Map([...members].filter(([name, blob]) => saved?.get(name) !== blob));
    const isSameManifest = (await saved?.get(MANIFEST)!.text()) === (await members.get(MANIFEST)!.text());
    if (changed.size === 1 && isSameManifest) return this.#place;
    let response = await this.#put(changed, this.#revision);
    if (response.status === CHANGED) response = await this.#put(members, null);
    if (!response.ok)
      throw new Error(
        `Your last changes are not saved. ${await response.text()} Press “Save project” to keep them.`,
      );
    this.#saved = members;
    return this.#record(response);
  }
}
