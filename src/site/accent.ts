type Rgb = number[];

/** The backgrounds on which a link is hardest to read, slightly darker or lighter than the tinted ones in tokens.css. */
const BACKGROUNDS = { light: [226, 226, 226], dark: [52, 52, 52] };
const MIN_CONTRAST_RATIO = 4.5;
const STEPS = 50;

function getLuminance(color: Rgb): number {
  const [red = 0, green = 0, blue = 0] = color
    .map((channel) => channel / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** As WCAG defines it, from 1 to 21. */
export function getContrastRatio(a: Rgb, b: Rgb): number {
  const ratio = (getLuminance(a) + 0.05) / (getLuminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** The color `hex`, mixed with as little black or white as makes it readable. */
export function getReadableAccent(hex: string, scheme: keyof typeof BACKGROUNDS): Rgb {
  const digits = hex.length === 4 ? hex.replace(/\w/g, '$&$&') : hex;
  const color = [1, 3, 5].map((start) => Number.parseInt(digits.slice(start, start + 2), 16));
  const extreme = scheme === 'light' ? 0 : 255;
  for (let step = 0; ; step++) {
    const mixed = color.map((channel) => Math.round(channel + ((extreme - channel) * step) / STEPS));
    if (getContrastRatio(mixed, BACKGROUNDS[scheme]) >= MIN_CONTRAST_RATIO) return mixed;
  }
}

export function renderAccentCss(accent: string): string {
  const renderRule = (scheme: keyof typeof BACKGROUNDS): string =>
    `:root{--accent:rgb(${getReadableAccent(accent, scheme).join(' ')})}`;
  return `@layer theme{${renderRule('light')}@media (prefers-color-scheme:dark){${renderRule('dark')}}}`;
}
