import XmlBuilder from 'fast-xml-builder';

/** XML 1.0 has no way to write these, not even as references. */
const FORBIDDEN = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const builder = new XmlBuilder({
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

/** Keys that start with `@` are attributes, and `#text` is the text beside them. */
export const renderXml = (root: object): string =>
  `<?xml version="1.0" encoding="utf-8"?>\n${builder.build(root).replace(FORBIDDEN, '\uFFFD')}\n`;
