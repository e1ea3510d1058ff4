import { readFile } from 'node:fs/promises';
import { serviceResource } from '../mocks/fastly/terraform.ts';
import { edited, planDocument, UNTIL_APPLY } from '../mocks/shared/plan-document.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { button, dropFile, item, region } from './support/screen.ts';
import { createShop } from './support/services.ts';

test('a dropped plan is reviewed, and a state in its place is refused', async ({
  page,
  fastly,
  state,
  serve,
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
  await page.goto((await serve()).link);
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
