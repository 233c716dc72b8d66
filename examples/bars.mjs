// Counts need not be words. Here a document is a 5 x 5 image and a word is one of its pixels (Griffiths and
// Steyvers 2004). Each image is a random mixture of ten bars, and LDA finds the bars from the images alone.
import { corpusFromCounts, fitLda } from 'webtopics';

const SIDE = 5;
const PIXELS = SIDE * SIDE;
const BARS = 2 * SIDE;
const IMAGES = 2000;
const DOTS = 100;

// A small seeded generator (Park and Miller), so that every run draws the same images.
let state = 2004;
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
const range = (length) => Array.from({ length }, (_, i) => i);

/** Each dot picks a bar by the image's own shares, and then a pixel along that bar. */
function paint() {
  const shares = range(BARS).map(() => -Math.log(random()));
  const total = shares.reduce((a, b) => a + b);
  const image = new Float32Array(PIXELS);
  for (let dot = 0; dot < DOTS; dot++) {
    let left = random() * total;
    const bar = shares.findIndex((share) => (left -= share) <= 0);
    const along = Math.floor(random() * SIDE);
    image[bar < SIDE ? bar * SIDE + along : along * SIDE + bar - SIDE]++;
  }
  return image;
}

/** Prints images side by side, each shaded against its own brightest pixel. */
function draw(title, images) {
  const shade = (image, pixel) => '·░▒▓█'[Math.round((4 * image[pixel]) / Math.max(...image))];
  const row = (image, y) => range(SIDE).map((x) => shade(image, y * SIDE + x));
  const lines = range(SIDE).map((y) => images.map((image) => row(image, y).join('')).join('  '));
  console.log(`${title}\n\n${lines.join('\n')}\n`);
}

const images = range(IMAGES).map(paint);
const corpus = corpusFromCounts({
  offsets: range(IMAGES + 1).map((d) => d * PIXELS),
  words: images.flatMap(() => range(PIXELS)),
  counts: images.flatMap((image) => [...image]),
  vocabulary: range(PIXELS).map((pixel) => `pixel ${pixel}`),
});
const model = await fitLda(corpus, { topics: BARS, alpha: 1 });

draw(`Ten of the ${IMAGES} images:`, images.slice(0, 10));
draw(
  'The ten topics found:',
  range(BARS).map((k) => model.topicWord.subarray(k * PIXELS, (k + 1) * PIXELS)),
);
