import { plainColour } from './colours.ts';

export type Attributes = Readonly<Record<string, string | number | undefined>>;

export interface SvgNode {
  readonly name: string;
  readonly attributes: Attributes;
  readonly children: readonly (SvgNode | string)[];
}

/** XML has no way to write control characters or half a surrogate pair. */
const writable = (text: string) => text.replaceAll(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ');

export function element(name: string, attributes: Attributes, children: SvgNode['children'] = []): SvgNode {
  return {
    name,
    attributes,
    children: children.map((child) => (typeof child === 'string' ? writable(child) : child)),
  };
}

/** An element's own text, without that of the elements inside it. */
export function textOf({ children }: SvgNode): string {
  return children.filter((child) => typeof child === 'string').join('');
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const escapeXml = (text: string) => text.replaceAll(/[&<>"]/g, (mark) => ENTITIES[mark]);

function attribute([key, value]: [string, Attributes[string]]): string {
  if (value === undefined) return '';
  const text = writable(String(value));
  return ` ${key}="${escapeXml(/^(fill|stroke|stop-color)$/.test(key) ? plainColour(text) : text)}"`;
}

export function toXml(node: SvgNode | string): string {
  if (typeof node === 'string') return escapeXml(node);
  const { name, attributes, children } = node;
  return `<${name}${Object.entries(attributes).map(attribute).join('')}>${children.map(toXml).join('')}</${name}>`;
}
