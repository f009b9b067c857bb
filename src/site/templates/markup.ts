/** Text that is HTML already, and is not escaped again. */
export class Markup {
  readonly html: string;

  constructor(html: string) {
    this.html = html;
  }
}

/** Strings are escaped, lists are joined, and `false`, `null` and `undefined` are left out. */
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const SPECIAL = /[&<>"]/g;
/** A test is several times faster than a replacement that finds nothing. */
const HAS_SPECIAL = new RegExp(SPECIAL.source);
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
const toEntity = (character: string): string => ENTITIES[character] ?? character;

export function toHtml(content: Content): string {
  if (typeof content === 'string') return HAS_SPECIAL.test(content) ? content.replace(SPECIAL, toEntity) : content;
  if (content instanceof Markup) return content.html;
  if (typeof content === 'number') return String(content);
  let html = '';
  if (content) for (const part of content) html += toHtml(part);
  return html;
}

const compacted = new WeakMap<TemplateStringsArray, string[]>();

/**
 * A template tag that escapes its interpolated values. Attribute values need double quotes.
 * A line break in the template is dropped, with the indentation after it.
 */
export function markup(template: TemplateStringsArray, ...values: Content[]): Markup {
  let parts = compacted.get(template);
  if (!parts) compacted.set(template, (parts = template.map((part) => part.replace(/\n */g, ''))));
  let html = parts[0] ?? '';
  for (let index = 0; index < values.length; index++) html += toHtml(values[index]) + (parts[index + 1] ?? '');
  return new Markup(html);
}

/** The parts that are not empty, with the separator between them. */
export const joinMarkup = (parts: readonly Content[], separator: string): Markup =>
  new Markup(parts.map(toHtml).filter(Boolean).join(separator));

/** Without `href`, only `label`. */
export const renderLink = (href: string | null | undefined, label: Content): Markup =>
  href ? markup`<a href="${href}">${label}</a>` : markup`${label}`;
