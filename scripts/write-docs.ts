import { readFileSync, writeFileSync } from 'node:fs';
import { PAGES, withOptions } from './option-docs.ts';

for (const page of Object.keys(PAGES)) writeFileSync(page, withOptions(page, readFileSync(page, 'utf8')));
