// Finds things as an operator, or a screen reader, would: by role and by name.
import { expect, type Locator, type Page } from '@playwright/test';

export function region(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole('region', { name, exact: true });
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole('button', { name, exact: true });
}

export function item(within: Locator, text: string | RegExp): Locator {
  return within.getByRole('listitem').filter({ hasText: text });
}

export function fleetRow(page: Page, name: string): Locator {
  return item(region(page, 'Services'), name);
}

export function lane(page: Page, title: string | RegExp): Locator {
  return item(page.getByRole('list', { name: 'Lanes' }), title);
}

export async function openService(page: Page, name: string): Promise<void> {
  await fleetRow(page, name).getByRole('link').click();
  await expect(region(page, 'Verdicts')).toBeVisible();
}

/** Presses an offer's button and waits until its plan is there to review. */
export async function review(offer: Locator): Promise<Locator> {
  await offer.click();
  const dialog = offer.page().getByRole('dialog');
  await expect(region(dialog, 'What changes')).toBeVisible();
  return dialog;
}

/** Its words differ from plan to plan, but it is always the last. */
export function confirmButton(dialog: Locator): Locator {
  return dialog.getByRole('button').last();
}

export async function confirmAndClose(dialog: Locator): Promise<void> {
  await confirmButton(dialog).click();
  await expect(dialog.getByText('Repaired', { exact: true })).toBeVisible();
  await button(dialog, 'Close').click();
}
