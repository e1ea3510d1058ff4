import { type Browser, chromium, type Page } from '@playwright/test';
import playwright from '../../playwright.config.ts';
import { PAGE_KEY } from '../../src/api/page-key.ts';

export async function withBrowser<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
  const browser = await chromium.launch(playwright.use?.launchOptions);
  return work(browser).finally(() => browser.close());
}

/** Signed in, and with nothing in its cache. */
export async function newPage(browser: Browser, link: URL): Promise<Page> {
  const context = await browser.newContext({ viewport: playwright.use?.viewport });
  const redirect = await context.request.get(link.href, { maxRedirects: 0 });
  const key = redirect.headers().location?.split(`#${PAGE_KEY}=`)[1];
  if (key) await context.addInitScript(`localStorage.setItem('${PAGE_KEY} /', '${key}')`);
  return context.newPage();
}
