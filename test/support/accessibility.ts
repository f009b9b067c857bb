import { readFileSync } from 'node:fs';
import type { AxeResults } from 'axe-core';
import type { Page } from 'playwright-core';

const AXE_SOURCE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** Returns the axe violations of `page` in its current state, plus any horizontal overflow. */
export async function findAccessibilityViolations(page: Page) {
  // The content security policy would block an injected script element.
  if (await page.evaluate('!window.axe')) await page.evaluate(AXE_SOURCE);
  const { violations } = await page.evaluate<AxeResults>("axe.run({ resultTypes: ['violations'] })");
  const hasHorizontalOverflow = await page.evaluate<boolean>('document.documentElement.scrollWidth > innerWidth');
  return [
    ...violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html.slice(0, 200)} (${nodes.length})`),
    ...(hasHorizontalOverflow ? ['horizontal overflow: scrollWidth exceeds innerWidth'] : []),
  ];
}
