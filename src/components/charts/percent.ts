/** SVG coordinates are percentages, so that a chart stretches with the page while its points and text keep their size. */
export const toPercent = (fraction: number): string => `${Math.round(fraction * 1000) / 10}%`;
