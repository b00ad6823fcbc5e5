const ENTITIES = new Map([
  ['&', '&amp;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ['"', '&quot;'],
  ["'", '&#39;'],
]);

/** One of these would make a whole XML file unreadable. */
const NOT_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

/** HTML or SVG that is known to be safe. Any plain string that goes into `element` is escaped. */
export interface Markup {
  readonly source: string;
}

export type Content = Markup | string | null | undefined | false | readonly Content[];

type Attributes = Record<string, string | number | undefined>;

function escapeText(text: string): string {
  return text.replace(NOT_XML, '\uFFFD').replace(/[&<>"']/g, (character) => ENTITIES.get(character) ?? character);
}

function sourceOf(content: Content): string {
  if (!content) return '';
  if (typeof content === 'string') return escapeText(content);
  return 'source' in content ? content.source : content.map(sourceOf).join('');
}

/** A hundredth of a pixel is finer than any printer. */
export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

export function element(name: string, attributes: Attributes, ...content: Content[]): Markup {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined) return '';
    return ` ${key}="${typeof value === 'number' ? rounded(value) : escapeText(value)}"`;
  });
  return { source: `<${name}${written.join('')}>${sourceOf(content)}</${name}>` };
}
