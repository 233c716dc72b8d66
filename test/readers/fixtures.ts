import { existsSync, readFileSync } from 'node:fs';
import { fileFrom } from '../../src/formats/read/index.ts';

const url = (name) => new URL(`../fixtures/readers/${name}`, import.meta.url);

export const bytesOf = (name) => new Uint8Array(readFileSync(url(name)));
export const fixture = (name) => fileFrom(name, bytesOf(name));
export const open = (name) => (existsSync(url(name)) ? fixture(name) : undefined);
