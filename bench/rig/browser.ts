import { type Browser, chromium, type Page } from '@playwright/test';
import playwright from '../../playwright.config.ts';

export async function withBrowser<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
  const browser = await chromium.launch(playwright.use?.launchOptions);
  return work(browser).finally(() => browser.close());
}

/** Signed in, and with nothing in its cache. */
export async function newPage(browser: Browser, link: URL): Promise<Page> {
  const context = await browser.newContext({ viewport: playwright.use?.viewport });
  await context.request.get(link.href);
  return context.newPage();
}
