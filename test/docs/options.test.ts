import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PAGES, withOptions } from '../../scripts/option-docs.ts';

// The formatter pads the cells.
const unpadded = (text) => text.replaceAll(/ +/g, ' ').replaceAll(/-{3,}/g, '---');

test.each(Object.keys(PAGES))(
  '%s lists the options as they are declared; if not, run `npm run docs`',
  (page) => {
    const text = readFileSync(page, 'utf8');
    expect(unpadded(text)).toBe(unpadded(withOptions(page, text)));
  },
);
