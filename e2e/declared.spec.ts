import { writeFile } from 'node:fs/promises';
import { serviceResource } from '../mocks/fastly/terraform.ts';
import { attributesOf, plan } from '../mocks/formats/terraform.ts';
import { expect, test } from './support/fixtures.ts';
import { scanUnseen } from './support/scan.ts';
import { button, change, confirmAndClose, item, openService, region, review } from './support/screen.ts';
import { createApi, dropEast, EAST, POOL, WEST } from './support/services.ts';

test('a plan adds the declared value, and says which side the code agrees with', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const { account } = fastly;
  const id = createApi(fastly);
  const stored = [serviceResource(account, id)];
  account.change(id, { backend: [{ name: EAST, weight: 9, connect_timeout: 2500 }] });
  const document = JSON.parse(plan(stored, stored));
  document.resource_changes[0].change.after = attributesOf(serviceResource(account, id));
  await writeFile(state.path, JSON.stringify(document));
  account.change(id, {
    backend: [
      { name: EAST, connect_timeout: 4000 },
      { name: WEST, weight: 5 },
    ],
  });
  await open();
  await openService(page, 'public-api');

  const differences = region(page, 'Changes');
  await expect(item(differences, WEST)).toContainText(/agrees with state.*Declared50State50.*Live5$/);
  await expect(item(differences, 'agrees with live')).toContainText(/weight.*Declared9State99Live9/);
  await expect(item(differences, 'connect_timeout')).toContainText(/agrees with neither.*Declared2500State\d+Live4000/);

  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('drift that a refresh absorbed can be accepted, or mended where there is a repair', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createApi(fastly);
  await state.record(id);
  dropEast(fastly, id);
  await open();
  await openService(page, 'public-api');
  const absorbed = region(page, 'Changes');
  await item(absorbed, /› weight/)
    .getByRole('checkbox')
    .check();

  // The tick must outlast the scan that redraws its card, or Accept would take the whole change.
  await state.record(id);
  await scanUnseen(page);
  await expect(absorbed).toContainText('Hidden by a refresh');
  await button(page, 'Accept selected…').click();
  await page.getByLabel('Reason').fill('East is smaller now');
  await button(page, 'Accept').click();
  await expect(item(absorbed, /› weight/)).toBeHidden();
  await confirmAndClose(await review(button(change(page, POOL), /^Fix .*membership/)));

  expect(fastly.account.members(id, POOL).toSorted()).toEqual([EAST, WEST]);
  expect(fastly.account.object(id, 'backend', EAST)).toMatchObject({ weight: 9 });
});

test('a difference seen during an apply is provisional, and the page says what that means', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createApi(fastly);
  await state.record(id);
  await state.lock('ci@runner');
  fastly.account.change(id, { backend: [{ name: WEST, weight: 5 }] });
  await open();
  await openService(page, 'public-api');

  await expect(change(page, WEST)).toContainText(/An apply may be running.*wait until/);
});
