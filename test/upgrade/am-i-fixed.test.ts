import { expect, test } from 'vitest';
import {
  combinedBackport,
  fixWithRevertedBackport,
  securityBackports,
  unreleased,
} from '../../scripts/sample/named-changes.ts';
import { findAccessibilityViolations } from '../support/accessibility.ts';
import { useBrowser } from '../support/browser-page.ts';

const openPage = useBrowser();

async function openFixStatus(pr: number) {
  const page = await openPage(`pr/${pr}/`);
  await page.getByText('Am I fixed?').press('Enter');
  const getStatus = async (tag: string) => {
    await page.getByLabel('Your version').selectOption(tag);
    return page.innerText('[data-fixed-in] [role="status"]');
  };
  return { page, getStatus };
}

test('reports the fix status and the smallest upgrade, including for a reverted backport', async () => {
  const { page, getStatus } = await openFixStatus(fixWithRevertedBackport.pr);
  expect(await getStatus('v1.1.1')).toBe('Yes. v1.1.1 has it.');
  expect(await getStatus('v1.1.2')).toBe('No. v1.1.2 does not have it. The smallest upgrade that does is v1.2.0.');
  expect(await findAccessibilityViolations(page)).toEqual([]);
  await page.getByRole('status').getByRole('link').click();
  await page.getByRole('heading', { name: 'Upgrade from v1.1.2 to v1.2.0' }).waitFor();
});

test('a backport reports the status of its originals on any release line', async () => {
  expect(await (await openFixStatus(securityBackports[0]!.pr)).getStatus('v1.0.1')).toMatch(/^No\..* is v1.0.2\.$/);
  expect(await (await openFixStatus(combinedBackport.pr)).getStatus('v1.2.0')).toMatch(/^Yes/);
});

test('loads only when expanded, and is absent for an unreleased change', async () => {
  const page = await openPage(`pr/${fixWithRevertedBackport.pr}/`);
  await page.waitForLoadState('networkidle');
  const loadedUrls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(loadedUrls.filter((name) => name.endsWith('.js'))).toHaveLength(1);
  expect(loadedUrls.filter((name) => /am-i-fixed|\.json$/.test(name))).toEqual([]);
  expect(await (await openPage(`pr/${unreleased.pr}/`)).getByText('Am I fixed?').count()).toBe(0);
});
