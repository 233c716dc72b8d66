import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { PRINT_SCALE, withResolution } from '../../views/figures/files.ts';
import type { Drawing } from '../../views/figures/svg.ts';
import { toXml } from '../../views/figures/xml.ts';
import { findFonts } from './fonts.ts';
import { charactersOf, outlined } from './outlines.ts';

/** A PNG, or else the characters for which the system has no font. */
export type Raster = { readonly png: Uint8Array } | { readonly missing: readonly string[] };

let started: Promise<void> | undefined;

/** Finds the fonts for these drawings, and returns the function that rasterises one of them. */
export async function rasteriser(drawings: readonly Drawing[], language?: string) {
  await (started ??= initWasm(
    readFileSync(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')),
  ));
  const fonts = await findFonts(
    drawings.flatMap(({ root }) => charactersOf(root)),
    language,
  );
  return ({ root }: Drawing): Raster => {
    const missing = [...new Set(charactersOf(root))].filter((character) => !fonts.has(character));
    if (missing.length > 0) return { missing };
    const svg = new Resvg(toXml(outlined(root, { fonts, language })), {
      fitTo: { mode: 'zoom', value: PRINT_SCALE },
    });
    const image = svg.render();
    const png = withResolution(image.asPng());
    image.free();
    svg.free();
    return { png };
  };
}
