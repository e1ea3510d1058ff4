import { readFile } from 'node:fs/promises';
import { serviceResource } from '../mocks/fastly/terraform.ts';
import { edited, planDocument, UNTIL_APPLY } from '../mocks/shared/plan-document.ts';
import { managedResource } from '../mocks/shared/state-document.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { button, dropFile, fleetRow, item, region } from './support/screen.ts';
import { createShop } from './support/services.ts';

test('a dropped plan is reviewed, and a state in its place is refused', async ({
  page,
  fastly,
  state,
  open,
  guard,
}) => {
  guard.allow(/422/);
  const id = createShop(fastly);
  await state.record(id);
  const stored = [serviceResource(fastly.account, id)];
  fastly.account.change(id, { settings: { default_ttl: 5 } });
  const after = edited(
    stored,
    () => true,
    () => ({ default_host: UNTIL_APPLY }),
  );
  await open();
  await page.getByRole('navigation').getByRole('link', { name: 'Review' }).click();
  await expect(page.getByRole('heading', { name: 'No plan has been reviewed' })).toBeVisible();
  const dialog = page.getByRole('dialog');

  await dropFile(page, 'terraform.tfstate', await readFile(state.path, 'utf8'));
  await button(dialog, 'Review plan').click();
  await expect(dialog.getByRole('alert')).toContainText('is a state, not a plan');
  await expectAccessible(page);
  await button(dialog, 'Cancel').click();

  await dropFile(page, 'pr 7.json', planDocument([serviceResource(fastly.account, id)], after, { stored }));
  await button(dialog, 'Review plan').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('pr 7.json');
  await expect(region(page, 'Hazards')).toContainText('An outside change to default_ttl is undone');
  await expect(item(region(page, 'Changes'), 'default_host').last()).toContainText('known after apply');
  await expectAccessible(page);

  await page.reload();
  await page.getByRole('link', { name: 'Reviews' }).click();
  await expect(item(region(page, 'Plans'), 'pr 7.json')).toContainText('1 hazard');
});

test('a plan dropped on the fleet is reviewed too, and says why it is not cleared', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createShop(fastly);
  await state.record(id);
  const before = [serviceResource(fastly.account, id)];
  const key = managedResource({ provider: 'fastly/fastly', type: 'fastly_tsig_key' }, { id: '1' });
  await open();
  await expect(fleetRow(page, 'shop')).toBeVisible();

  await dropFile(page, 'pr 8.json', planDocument([...before, key], before));
  await button(page.getByRole('dialog'), 'Review plan').click();
  await expect(page.getByText('Not cleared: the plan could not be fully judged').first()).toBeVisible();
  await expect(region(page, 'Not judged')).toContainText('Driftline does not read fastly_tsig_key');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Reviews' }).click();
  await expect(item(region(page, 'Plans'), 'pr 8.json')).toContainText('Not cleared');
});

test('the list stops calling a plan safe once its service has changed', async ({ page, fastly, state, open }) => {
  const id = createShop(fastly);
  await state.record(id);
  const before = [serviceResource(fastly.account, id)];
  await open();
  await expect(fleetRow(page, 'shop')).toBeVisible();
  await dropFile(page, 'pr 9.json', planDocument(before, before));
  await button(page.getByRole('dialog'), 'Review plan').click();
  await page.getByRole('link', { name: 'Reviews' }).click();
  await expect(item(region(page, 'Plans'), 'pr 9.json')).toContainText('No hazards');
  await expect(region(page, 'From a pipeline')).toContainText('--fail-with-body');

  fastly.account.deactivate(id);
  await expect(item(region(page, 'Plans'), 'pr 9.json')).toContainText('Out of date');
});
