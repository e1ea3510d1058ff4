import { expect, type Page } from '@playwright/test';

/** Has the server scan now, as its timer would, without the page having any part in it. */
export async function scanUnseen(page: Page): Promise<void> {
  const { origin } = new URL(page.url());
  await expect(await page.request.post(`${origin}/api/scans`, { data: {}, headers: { origin } })).toBeOK();
}
