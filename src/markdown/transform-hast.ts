import type { Element, ElementContent, RootContent } from 'hast';

export interface SiteLinks {
  /** Returns the URL of the page for `pr`, or null if the site has none. */
  changeUrl(pr: number): string | null;
}

/** Matches `#123`, which `changeToMdx` leaves unlinked if there is no forge. */
const PR_REFERENCE_PATTERN = /((?<![\w/.&#!-])#[1-9]\d{0,8}(?!\w))/;

/** Rewrites pull request links to site URLs and makes blocks accessible. Drops all but element and text nodes. */
export function transformHast(nodes: RootContent[], links: SiteLinks, isLiteral = false): ElementContent[] {
  const transformed: ElementContent[] = [];
  for (const node of nodes) {
    if (node.type === 'text') {
      if (isLiteral || !node.value.includes('#')) transformed.push(node);
      else
        for (const part of node.value.split(PR_REFERENCE_PATTERN).entries())
          transformed.push(linkPrReference(...part, links));
    } else if (node.type === 'element') {
      const { tagName } = node;
      const children = transformHast(node.children, links, isLiteral || tagName === 'a' || tagName === 'code');
      // Unwrap non-HTTP(S) links, which a manually edited file may contain.
      if (tagName === 'a' && !/^https?:\/\//.test(String(node.properties['href']))) transformed.push(...children);
      else
        transformed.push(transformElement({ type: 'element', tagName, properties: node.properties, children }, links));
    }
  }
  return transformed;
}

function transformElement(element: Element, links: SiteLinks): Element {
  const { tagName, properties } = element;
  if (tagName === 'a') {
    const { href, title } = properties;
    const pageUrl = typeof title === 'string' ? links.changeUrl(Number(title.slice(1))) : null;
    return { ...element, properties: pageUrl === null ? { href, rel: ['nofollow', 'ugc'] } : { href: pageUrl } };
  }
  // These scroll horizontally, so they must be focusable for keyboard users.
  if (tagName === 'pre' || tagName === 'table') return { ...element, properties: { tabIndex: 0 } };
  if (tagName !== 'th' && tagName !== 'td') return element;
  // A content security policy may block the `style` attribute, and an empty `th` is an accessibility violation.
  const align = /left|center|right/.exec(String(properties['style']))?.[0];
  return { ...element, tagName: element.children.length > 0 ? tagName : 'td', properties: { align } };
}

/** `split` returns captured references at odd indexes. */
function linkPrReference(partIndex: number, value: string, links: SiteLinks): ElementContent {
  const href = partIndex % 2 === 1 ? links.changeUrl(Number(value.slice(1))) : null;
  const text = { type: 'text', value } as const;
  return href === null ? text : { type: 'element', tagName: 'a', properties: { href }, children: [text] };
}
