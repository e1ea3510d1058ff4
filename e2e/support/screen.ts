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

/** A change's card on a service's page. */
export function change(page: Page, text: string | RegExp = ''): Locator {
  return region(page, 'Changes').getByRole('article').filter({ hasText: text });
}

export function fleetRow(page: Page, name: string): Locator {
  return item(region(page, 'Services'), name);
}

export function lane(page: Page, title: string | RegExp): Locator {
  return item(page.getByRole('list', { name: 'Lanes' }), title);
}

export async function openService(page: Page, name: string): Promise<void> {
  await fleetRow(page, name).getByRole('link').click();
  await expect(region(page, 'Status')).toBeVisible();
}

export async function showView(page: Page, name: 'Changes' | 'Timeline' | 'Configuration' | 'History'): Promise<void> {
  const tab = page.getByRole('navigation', { name: 'Views of this service' }).getByRole('link', { name });
  await tab.click();
  await expect(tab).toHaveAttribute('aria-current', 'page');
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

export async function openSources(page: Page): Promise<void> {
  await page.getByRole('navigation').getByRole('link', { name: 'Sources' }).click();
  await expect(button(page, 'Test all')).toBeVisible();
}

export function stateRow(page: Page, name: string): Locator {
  return page.getByRole('listitem').filter({ has: page.getByRole('heading', { name }) });
}

/** Drops a file on the page at large, and requires that the browser is kept from opening it. */
export async function dropFile(page: Page, name: string, text: string): Promise<void> {
  const wouldOpen = await page.evaluate(
    (file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      return ['dragover', 'drop'].map((type) =>
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true })),
      );
    },
    { name, text },
  );
  expect(wouldOpen).toEqual([false, false]);
}

/** Finishes the dialog that a dropped state opens. */
export async function addDroppedState(page: Page): Promise<void> {
  await button(page.getByRole('dialog'), 'Add state').click();
  await button(page.getByRole('dialog'), 'Show its services').click();
}

/** Presses "Forget…" or its like, and confirms with a reason. */
export async function withReason(opener: Locator, reason: string): Promise<void> {
  const action = (await opener.innerText()).replace('…', '');
  const dialog = opener.page().getByRole('dialog');
  await opener.click();
  await dialog.getByLabel('Reason').fill(reason);
  await button(dialog, action).click();
  await expect(dialog).toBeHidden();
}

/** Quicker than the page can draw in between. */
export function pressTwice(control: Locator): Promise<void> {
  return control.evaluate((element: HTMLElement) => {
    element.click();
    element.click();
  });
}
