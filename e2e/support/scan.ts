import { expect, type Page } from '@playwright/test';
import { PAGE_KEY } from '../../src/api/page-key.ts';

/** With the page's sign-in, and without the page having any part in it. */
export async function postUnseen(page: Page, path: string, data: object): Promise<void> {
  const { origin } = new URL(page.url());
  const key = await page.evaluate((name) => localStorage.getItem(`${name} /`) ?? '', PAGE_KEY);
  await expect(
    await page.request.post(`${origin}/api${path}`, { data, headers: { origin, [PAGE_KEY]: key } }),
  ).toBeOK();
}

/** Has the server scan now, as its timer would. */
export function scanUnseen(page: Page): Promise<void> {
  return postUnseen(page, '/scans', {});
}
