import { markup, type Content } from './markup.ts';

/** The position between a long package prefix and its version. */
const VERSION_START = /(?<=\S{11}[@/])(?=v?\d)/;

/** Lets a line break before the version of each tag in `text`. Broken inside, `0.42.11` would read as `0.42.1`. */
export const renderTagText = (text: string): Content =>
  text.split(VERSION_START).map((part, index) => (index === 0 ? part : markup`<wbr>${part}`));
