import { writeFile } from 'node:fs/promises';
import { dictionaryItemsResource, serviceResource, stateDocument } from '../mocks/fastly/terraform.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { button, item, openService, region, showView } from './support/screen.ts';
import { createShop } from './support/services.ts';

test('a drifted field is found, marked, and has its history at a link', async ({ page, fastly, state, serve }) => {
  const id = createShop(fastly);
  await state.record(id);
  await page.goto((await serve()).link);
  await openService(page, 'shop');
  await showView(page, 'Configuration');
  const tree = region(page, 'Live configuration');
  await expect(tree).toContainText('v1 is served');

  fastly.account.as('Dana').change(id, { backend: [{ name: 'origin', first_byte_timeout: 45_000 }] });
  await button(page, 'Refresh').click();
  await expect(item(tree, /^first_byte_timeout/)).toContainText(/45000.*Changed.*State:15000/);

  await tree.getByRole('searchbox').fill('origin 45000');
  await expect(tree.getByRole('status')).toHaveText('1 match');
  await button(tree, 'History of backend › origin › first_byte_timeout').click();
  await expect(page).toHaveURL(/field=/);
  await page.reload();
  await expect(tree.getByRole('searchbox')).toHaveValue('origin 45000');
  await expect(region(tree, /^History of/)).toContainText(/Activated v2.*by Dana.*15000.*45000/);
  await expectAccessible(page);

  fastly.account.deactivate(id);
  await button(page, 'Refresh').click();
  await expect(tree).toContainText('Nothing is served');
  await expect(tree).not.toContainText('v2 is served');
});

test('an item among 10,000 is found, and few rows are drawn', async ({ page, fastly: { account }, state, serve }) => {
  test.slow();
  const items = Object.fromEntries(Array.from({ length: 10_000 }, (_, index) => [`/old/${index}`, `/new/${index}`]));
  account.createService({
    id: 'big',
    name: 'big',
    domain: [{ name: 'big.test' }],
    dictionary: [{ name: 'moves', items }],
  });
  await writeFile(
    state.path,
    stateDocument([serviceResource(account, 'big'), dictionaryItemsResource(account, 'big', 'moves')]),
  );
  await page.goto((await serve()).link);
  await openService(page, 'big');
  await showView(page, 'Configuration');
  const tree = region(page, 'Live configuration');

  await button(tree, 'items').click();
  await expect(item(tree, '/old/0')).toBeVisible();
  expect(await tree.getByRole('listitem').count()).toBeLessThan(100);
  await tree.getByRole('searchbox').fill('/new/9876');
  await expect(item(tree, '/old/9876')).toBeVisible();
});
