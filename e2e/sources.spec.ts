import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stateDocument } from '../mocks/fastly/terraform.ts';
import { expect, test } from './support/fixtures.ts';
import { button, fleetRow, openSources, region, stateRow, withReason } from './support/screen.ts';
import { createShop } from './support/services.ts';

test('Sources lists a state, who holds its lock, and the connection', async ({ page, fastly, state, open }) => {
  await state.record(createShop(fastly));
  await state.lock('sam@laptop');
  await open({ allowRepairs: false });
  await openSources(page);

  await expect(stateRow(page, 'terraform.tfstate')).toContainText(
    /Terraform state v4.*1 supported.*Locked.*sam@laptop, since .*\d\d:\d\d \((just now|.* ago)\)/,
  );
  await expect(region(page, 'Connections')).toContainText(/Fastly.*Read-only.*1 service.*--allow-repairs/);
  await expect(region(page, 'Configuration')).toContainText('driftline init');
  await expect(page.getByRole('navigation')).not.toContainText('attention');
});

test('Test all reports a token that can read but not repair', async ({ page, fastly, openShop }) => {
  await openShop({ token: fastly.addToken({ scope: 'global:read' }) });
  await openSources(page);
  await expect(region(page, 'Connections')).toContainText(/Cannot repair.*may only read/);

  await button(page, 'Test all').click();

  await expect(page.getByRole('status')).toContainText('1 check failed');
  const results = region(page, 'Connections').getByRole('list', { name: 'Test results' });
  await expect(results).toContainText(/Failed: .*may only read.*Passed: The token works/);
  expect(fastly.requests.writes()).toEqual([]);
});

test('a state that goes back in serial is reported as that, and can be accepted', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createShop(fastly);
  await state.record(id);
  const older = await readFile(state.path);
  await state.record(id);
  await open();
  await expect(fleetRow(page, 'shop')).toContainText('Matches state');

  await writeFile(state.path, older);
  await button(page, 'Refresh').click();
  await expect(region(page, 'Faults')).toContainText(/serial/);
  await expect(fleetRow(page, 'shop')).toContainText('Drift unknown');
  await expect(page.getByRole('navigation')).toContainText('need attention');

  await region(page, 'Faults').getByRole('link', { name: 'Open Sources' }).click();
  await expect(page.getByRole('heading', { name: '1 state needs attention' })).toBeVisible();
  await button(stateRow(page, 'terraform.tfstate'), 'Accept…').click();
  const dialog = page.getByRole('dialog');
  await expect(button(dialog, 'Accept')).toBeDisabled();
  await dialog.getByLabel('Reason').fill('Restored from a backup');
  await button(dialog, 'Accept').click();

  await expect(page.getByRole('heading', { name: 'Sources', exact: true })).toBeVisible();
  await page.getByRole('link', { name: 'Fleet' }).click();
  await expect(fleetRow(page, 'shop')).toContainText('Matches state');
});

test('a state that vanishes from a folder leaves its services unknown, and can be forgotten', async ({
  page,
  fastly,
  state,
  open,
}) => {
  await state.record(createShop(fastly));
  await writeFile(join(state.folder, 'other.tfstate'), stateDocument([], { lineage: 'other' }));
  await open({ source: state.folder });
  await expect(fleetRow(page, 'shop')).toContainText('Matches state');

  await rm(state.path);
  await button(page, 'Refresh').click();
  await expect(fleetRow(page, 'shop')).toContainText('Drift unknown');

  await openSources(page);
  await withReason(button(page, 'Forget…'), 'Retired');
  await expect(button(page, 'Forget…')).toBeHidden();
});

test('a service keeps the label of a state that it left, until that is forgotten', async ({
  page,
  fastly,
  state,
  open,
}) => {
  await state.record(createShop(fastly));
  const config = join(state.folder, 'driftline.yaml');
  await writeFile(config, "labels: { production: ['*terraform.tfstate'] }");
  await open({ source: state.folder, config });
  await expect(fleetRow(page, 'shop')).toContainText('production');

  await rename(state.path, join(state.folder, 'moved.tfstate'));
  await button(page, 'Refresh').click();
  await openSources(page);
  await expect(region(page, 'Former states')).toContainText(/terraform.tfstate.*production.*Last held shop/);
  await withReason(button(page, 'Forget…'), 'It moved');
  await expect(region(page, 'Former states')).toBeHidden();
  await page.getByRole('link', { name: 'Fleet' }).click();
  await expect(fleetRow(page, 'shop')).not.toContainText('production');
});
