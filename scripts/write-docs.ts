import { readFileSync, writeFileSync } from 'node:fs';
import { apiPages, readApi } from './api-docs.ts';
import { PAGES, withOptions } from './option-docs.ts';

for (const page of Object.keys(PAGES)) writeFileSync(page, withOptions(page, readFileSync(page, 'utf8')));
for (const [page, text] of await apiPages(readApi())) writeFileSync(page, text);
