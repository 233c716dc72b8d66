import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CORPORA } from '../../bench/corpora/corpora.ts';
import { Downloads, sha256 } from '../../bench/corpora/download.ts';
import { splitFiles } from '../../bench/corpora/hold-out.ts';

/** Downloads from a site that holds one file. */
async function localDownloads() {
  const requests: string[] = [];
  const server = createServer(({ url }, response) => {
    requests.push(url!);
    response.writeHead(url === '/owner/name/raw/abc/data/words.txt' ? 200 : 404).end('words');
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const folder = mkdtempSync(join(tmpdir(), 'webtopics-'));
  onTestFinished(() => {
    server.close();
    rmSync(folder, { recursive: true });
  });
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { downloads: new Downloads(folder, site), folder, requests };
}

const FILE = { repository: 'owner/name', commit: 'abc', path: 'data/words.txt', sha256: sha256(['words']) };

test('the State of the Union split needs no download, and has its checksum', async () => {
  const { downloads, requests } = await localDownloads();
  const files = splitFiles(await CORPORA.sotu.read(downloads));
  expect([sha256([...files.values()]), requests]).toEqual([CORPORA.sotu.sha256, []]);
});

test('a source is downloaded once, and refused if its checksum differs', async () => {
  const { downloads, requests } = await localDownloads();
  expect(String(await downloads.file(FILE))).toBe('words');
  await expect(downloads.file({ ...FILE, sha256: sha256(['other']) })).rejects.toThrow('has the checksum');
  expect(requests).toHaveLength(1);
});

test('a failed download leaves no file', async () => {
  const { downloads, folder } = await localDownloads();
  await expect(downloads.file({ ...FILE, commit: 'def' })).rejects.toThrow('status 404');
  expect(readdirSync(folder)).toEqual([]);
});
