import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, inject } from 'vitest';
import { THEMES } from './app/texts.js';

export const ROOT = resolve(import.meta.dirname, '../..');
export const INSTALLED = join(inject('app'), 'node_modules/webtopics');

/** A copy of app/ in which 'webtopics' is the installed tarball. */
export function copyApp() {
  const folder = mkdtempSync(join(inject('app'), 'app-'));
  cpSync(join(import.meta.dirname, 'app'), folder, { recursive: true });
  return folder;
}

/** Runs Node, and rejects with all that it printed unless it succeeds. */
export function node(cwd, ...args) {
  const env = { ...process.env, NODE_ENV: 'production' };
  return promisify(execFile)(process.execPath, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  });
}

/** Checks what `mainJob` of app/job.js returned. */
export function expectTopics(result) {
  for (const [language, themes] of Object.entries(THEMES)) {
    const { topics, inferred } = result[language];
    expect(topics.map((words) => new Set(words))).toEqual(themes.map((theme) => new Set(theme.split(' '))));
    expect(inferred).toEqual([1, 0]);
  }
}
