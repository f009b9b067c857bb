import { markup, type Content } from './markup.ts';

/** Plain text, with the spans between backticks as `<code>`. */
export const renderInlineCode = (text: string): Content =>
  text.includes('`')
    ? text.split(/(?<!`)`([^`]+)`(?!`)/).map((part, index) => (index % 2 === 1 ? markup`<code>${part}</code>` : part))
    : text;
