import type { ElementContent } from 'hast';

/** Approximate length of an element's start and end tags. */
const TAG_LENGTH = 10;

/** The longest prefix of `text` within `maxLength` that ends at a line break or, failing that, at a space. */
function truncateText(text: string, maxLength: number): string {
  const lineEnd = text.lastIndexOf('\n', maxLength);
  return text.slice(0, lineEnd > maxLength / 2 ? lineEnd : Math.max(text.lastIndexOf(' ', maxLength), 0));
}

const isBlank = (node: ElementContent): boolean => node.type === 'text' && node.value.trim() === '';
const isHeading = (node: ElementContent): boolean => node.type === 'element' && /^h\d$/.test(node.tagName);

/** A prefix of `nodes` with about `maxLength` characters of HTML. Returns `nodes` itself if all of it fits. */
export function truncateHast(nodes: ElementContent[], maxLength: number): ElementContent[] {
  let remaining = maxLength;

  function takePrefix(siblings: ElementContent[]): ElementContent[] {
    const prefix: ElementContent[] = [];
    for (const node of siblings) {
      if (node.type === 'text') {
        prefix.push(node.value.length > remaining ? { ...node, value: truncateText(node.value, remaining) } : node);
        remaining -= node.value.length;
      } else if (node.type === 'element') {
        remaining -= TAG_LENGTH + (node.properties['href'] ?? '').length;
        const children = remaining < 0 ? [] : takePrefix(node.children);
        if (remaining >= 0 || children.length > 0) prefix.push({ ...node, children });
      }
      // A heading with nothing below it is dropped too.
      if (remaining < 0) return prefix.slice(0, prefix.findLastIndex((last) => !isBlank(last) && !isHeading(last)) + 1);
    }
    return prefix;
  }

  const prefix = takePrefix(nodes);
  return remaining < 0 ? prefix : nodes;
}
