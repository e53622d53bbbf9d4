import { chromium } from 'playwright-core';
import { findProgram } from '../../scripts/programs.js';

export const DESKTOP = { viewport: { width: 1280, height: 860 }, colorScheme: 'light' };
export const PHONE = {
  viewport: { width: 360, height: 740 },
  colorScheme: 'dark',
  isMobile: true,
  hasTouch: true,
};

export const launchBrowser = () =>
  chromium.launch({ executablePath: findProgram('chromium'), args: ['--disable-gpu', '--disable-quic'] });

/** A person's own browser window. `troubles` gathers script errors, alerts, policy breaches and outside requests. */
export async function visit(browser, url, device = DESKTOP) {
  const context = await browser.newContext({ ...device, reducedMotion: 'reduce' });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const troubles = [];
  page.on('pageerror', ({ message }) => troubles.push(message));
  page.on('dialog', (dialog) => (dialog.type() === 'alert' && troubles.push('alert'), dialog.accept()));
  page.on('console', (line) => /Content Security Policy/.test(line.text()) && troubles.push(line.text()));
  await context.route(
    ({ origin }) => origin !== new URL(url).origin,
    (route) => (troubles.push(route.request().url()), route.abort()),
  );
  await page.goto(url);
  return {
    page,
    troubles,
    press: (name) =>
      page
        .getByRole('button', { name, exact: typeof name === 'string' })
        .last()
        .click(),
    follow: (name) =>
      page
        .getByRole('link', { name, exact: typeof name === 'string' })
        .first()
        .click(),
    sees: (text) => page.getByText(text).first().waitFor(),
  };
}
