/* Colours of the style sheet, so that charts follow a page's theme. */
export const ACCENT = 'var(--accent)';
export const MUTED = 'var(--muted)';
export const TEXT = 'var(--text)';
export const LINE = 'var(--line)';
export const SURFACE = 'var(--surface)';

const SERIES_COLOURS = 5;
const BRANCH_COLOURS = 10;

/** The style sheet has a colour for each of MAX_BRANCHES places. */
export const branchColour = (place: number) => `var(--branch-${place})`;

/** The colour of one of `count` series. Up to five stay apart under colour blindness, and past ten they repeat. */
export function seriesColour(place: number, count: number): string {
  return count <= SERIES_COLOURS ? `var(--colour-${place})` : branchColour(place % BRANCH_COLOURS);
}

/** The light theme, for files. A test holds it to the style sheet. */
export const LIGHT: Readonly<Record<string, string | undefined>> = {
  page: '#f6f5f1',
  surface: '#fff',
  sunken: '#f1f0eb',
  line: '#dddbd3',
  edge: '#8d8b84',
  text: '#1e2329',
  muted: '#5a626c',
  accent: '#1563a6',
  'on-accent': '#fff',
  tint: '#e7f0f8',
  warning: '#7a5200',
  fault: '#a8341a',
  'colour-0': '#0072b2',
  'colour-1': '#e69f00',
  'colour-2': '#009e73',
  'colour-3': '#cc79a7',
  'colour-4': '#404040',
  'branch-0': '#332288',
  'branch-1': '#cc6677',
  'branch-2': '#117733',
  'branch-3': '#c9b138',
  'branch-4': '#4aaee0',
  'branch-5': '#882255',
  'branch-6': '#44aa99',
  'branch-7': '#77771f',
  'branch-8': '#aa44cc',
  'branch-9': '#888',
};

/** `share` of a colour on the background. */
export const paler = (colour: string, share: number) =>
  `color-mix(in srgb, ${colour} ${Math.round(100 * share)}%, ${SURFACE})`;

function channels(hex: string): number[] {
  const digits = hex.length === 3 ? hex.replaceAll(/./g, '$&$&') : hex;
  return digits.match(/../g)!.map((pair) => parseInt(pair, 16));
}

/** A colour as drawing programs read it, which know neither variables nor mixing. */
export function plainColour(colour: string): string {
  return colour
    .replace('currentColor', TEXT)
    .replace('var(--plot-background)', SURFACE)
    .replaceAll(/var\(--([\w-]+)\)/g, (_, name: string) => {
      if (!LIGHT[name]) throw new Error(`Figures have no colour --${name}.`);
      return LIGHT[name];
    })
    .replace(/color-mix\(in srgb, #(\w+) ([\d.]+)%, #(\w+)\)/, (_, a: string, part: string, b: string) => {
      const share = Number(part) / 100;
      const mixed = channels(a).map((value, c) => Math.round(share * value + (1 - share) * channels(b)[c]));
      return `rgb(${mixed.join(',')})`;
    });
}
