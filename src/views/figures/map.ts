import { dot, pointer, text, tip } from '@observablehq/plot';
import type { WordUses } from '../data.ts';
import { percent } from '../display.ts';
import { ACCENT, MUTED } from './colours.ts';
import type { Figure } from './figure.ts';

const MAX_NUMBERED = 60;
/** On a fuller map, and in a legend, this many of a word's topics are named. */
const WORD_TOPICS_NAMED = 12;
/** Up to this many topics are named in the legend. Past it, their branches are. */
const MAX_NAMED = 30;

export interface MapTopic {
  readonly topic: number;
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly size: number;
  /** The label and colour of its branch of the tree. */
  readonly branch: string;
  readonly colour: string;
}

export interface MapOptions {
  readonly height?: number;
  readonly language?: string;
  /** The topic that a page has open, which is ringed. A page lists the topics, so its legend has the branches. */
  readonly chosen?: number;
  /** Shows where this word is used, in place of the branches. */
  readonly word?: WordUses;
}

export function mapFigure(circles: readonly MapTopic[], options: MapOptions = {}): Figure {
  const { height = 520, language, chosen, word } = options;
  const colour = (circle: MapTopic) => (word ? MUTED : circle.colour);
  const marked = (word?.topics ?? []).map(([topic, size]) => ({ ...circles[topic], size }));
  const ringed = chosen === undefined ? [] : [circles[chosen]];
  const main = marked.slice(0, WORD_TOPICS_NAMED);
  const numbered =
    circles.length <= MAX_NUMBERED ? circles : [...main.filter(({ topic }) => topic !== chosen), ...ringed];
  const uses = new Map(word?.topics);

  function plot(width: number) {
    const largest = Math.max(...circles.map(({ size }) => size));
    const radius = Math.min(0.2 * Math.min(width, height) * Math.sqrt(largest), 56);
    // Among many small topics, a word's circles would be too small to compare.
    const reach = Math.max(radius, 32);
    // One scale for both axes, or distances would mislead.
    const spans = (['x', 'y'] as const).map((axis, a) => {
      const values = circles.map((circle) => circle[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return { middle: (low + high) / 2, extent: high - low, room: [width, height][a] - 2 * reach - 8 };
    });
    const unit = Math.max(...spans.map(({ extent, room }) => extent / room)) || 1;
    const [x, y] = spans.map(({ middle, room }) => ({
      axis: null,
      domain: [-1, 1].map((side) => middle + (side * unit * room) / 2),
    }));
    const at = { x: 'x', y: 'y' };
    const ofWord = (topic: number) =>
      uses.has(topic) ? `\n${percent(uses.get(topic)!)} of the uses of “${word!.word}”` : '';
    const title = ({ topic, name, size }: MapTopic) =>
      `${topic}  ${name}\n${percent(size)} of all words${ofWord(topic)}`;
    const radiusOf = ({ size }: MapTopic) => radius * Math.sqrt(size / largest);
    return {
      x,
      y,
      margin: reach + 4,
      color: { type: 'identity' as const },
      r: { type: 'identity' as const },
      marks: [
        dot(circles, {
          ...at,
          r: radiusOf,
          fill: colour,
          fillOpacity: word ? 0.14 : 0.45,
          stroke: colour,
          strokeOpacity: word ? 0.5 : 1,
          strokeWidth: 1,
        }),
        dot(marked, {
          ...at,
          r: ({ size }: MapTopic) => reach * Math.sqrt(size),
          fill: ACCENT,
          fillOpacity: 0.35,
          stroke: ACCENT,
          strokeWidth: 2,
        }),
        dot(ringed, {
          ...at,
          r: radiusOf,
          fill: colour,
          fillOpacity: word ? 0 : 0.35,
          stroke: 'currentColor',
          strokeWidth: word ? 1.5 : 3,
        }),
        text(numbered, { ...at, text: ({ topic }: MapTopic) => String(topic), fontWeight: 600 }),
        tip(circles, pointer({ ...at, title, maxRadius: Math.max(radius, 40) })),
      ],
    };
  }

  function legend() {
    const named = (circle: MapTopic) => ({
      label: `${circle.topic} ${circle.name}`,
      colour: word ? ACCENT : circle.colour,
    });
    if (word) return chosen === undefined ? main.map(named) : [];
    if (chosen === undefined && circles.length <= MAX_NAMED) return circles.map(named);
    const branches = new Map(circles.map((circle) => [circle.colour, circle.branch]));
    return [...branches.keys()].toSorted().map((key) => ({ label: branches.get(key)!, colour: key }));
  }

  const meaning = word
    ? 'A grey circle’s area is its topic’s size, and a blue one’s is the topic’s share of the word’s uses.'
    : 'A circle’s area is its topic’s size, and its colour is its branch of the tree of topics.';
  return {
    name: word ? `map-${word.word}` : 'map',
    title: word ? `Where “${word.word}” is used on the map of the topics` : 'A map of the topics',
    caption: `Topics with similar words lie near each other; the directions mean nothing. ${meaning}`,
    legend: legend(),
    language,
    height,
    plot,
    table: () => ({
      columns: ['topic', 'name', 'x', 'y', 'size', 'branch', ...(word ? ['share_of_word'] : [])],
      rows: circles.map(({ topic, name, x, y, size, branch }) => [
        topic,
        name,
        x,
        y,
        size,
        branch,
        ...(word ? [uses.get(topic)] : []),
      ]),
    }),
  };
}
