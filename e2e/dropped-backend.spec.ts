import { expect, test } from './support/fixtures.ts';
import {
  button,
  change,
  confirmAndClose,
  fleetRow,
  item,
  lane,
  openService,
  region,
  review,
  showView,
} from './support/screen.ts';
import { createApi, dropEast, EAST, POOL, WEST } from './support/services.ts';

const FIX = /^Fix .*membership/;

test('a backend that state still lists rejoins its director with its new weight', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createApi(fastly);
  await state.record(id);
  dropEast(fastly, id);
  await open();
  await expect(fleetRow(page, 'public-api')).toContainText('Differs from state');

  await confirmAndClose(await review(button(fleetRow(page, 'public-api'), FIX)));

  expect(fastly.account.activeVersion(id)).toBe(3);
  expect(fastly.account.members(id, POOL).toSorted()).toEqual([EAST, WEST]);
  expect(fastly.account.object(id, 'backend', EAST)).toMatchObject({ weight: 9 });
  await openService(page, 'public-api');
  await showView(page, 'Timeline');
  await expect(lane(page, `director › ${POOL} › backends › ${EAST}`)).toContainText('Repaired');
  await showView(page, 'Changes');
  await expect(region(page, 'Changes').getByRole('listitem')).toHaveText([/weight.*99.*9$/]);
});

test('a loss that state has absorbed is still found and repaired', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  dropEast(fastly, id);
  await state.record(id);
  await open();
  await openService(page, 'public-api');
  await expect(region(page, 'Status')).toContainText('Matches state');
  await expect(region(page, 'Changes')).toContainText(EAST);

  await confirmAndClose(await review(button(page, FIX)));

  expect(fastly.account.members(id, POOL).toSorted()).toEqual([EAST, WEST]);
  expect(fastly.account.object(id, 'backend', EAST)).toMatchObject({ weight: 9 });
  await expect(change(page)).toHaveCount(0);
  await expect(region(page, 'Fixed live, not yet in code')).toContainText(EAST);
  await showView(page, 'Timeline');
  await expect(lane(page, /^Health/).getByText('In sync', { exact: true })).toBeVisible();
});

test('a loss that was intended can be accepted, with a reason', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  dropEast(fastly, id);
  await state.record(id);
  await open();
  await openService(page, 'public-api');

  await button(page, 'Accept…').click();
  await expect(button(page, 'Accept')).toBeDisabled();
  await page.getByLabel('Reason').fill('East is being retired');
  await button(page, 'Accept').click();

  await expect(region(page, 'Accepted')).toContainText(EAST);
  await showView(page, 'History');
  await expect(item(region(page, 'Audit log'), 'East is being retired')).toBeVisible();
  expect(fastly.requests.writes()).toEqual([]);
});
