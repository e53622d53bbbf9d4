import { expect } from '@jest/globals';
import axe from 'axe-core';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';

/** The screen fits its width, and axe finds nothing serious. SCREENSHOTS names a folder that keeps a picture of it. */
export async function expectAccessible(page, name) {
  await page.locator('.loading').first().waitFor({ state: 'detached' });
  const { width } = page.viewportSize();
  if (process.env.SCREENSHOTS) {
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${width}.png`), fullPage: true });
  }
  if (!(await page.evaluate('Boolean(window.axe)'))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${name}: ${id}: ${html}`));
  expect(serious).toEqual([]);
  expect([name, await page.evaluate('document.documentElement.scrollWidth')]).toEqual([name, width]);
}
