import { truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serviceResource, stateDocument } from '../mocks/fastly/terraform.ts';
import { expect, test } from './support/fixtures.ts';
import {
  addDroppedState,
  button,
  dropFile,
  fleetRow,
  openSources,
  region,
  stateRow,
  withReason,
} from './support/screen.ts';
import { createApi, createShop } from './support/services.ts';

test('a dropped state adds its service, with repairs disabled and explained, until it is removed', async ({
  page,
  fastly,
  state,
  open,
}) => {
  await state.record(createApi(fastly));
  const id = createShop(fastly);
  const text = stateDocument([serviceResource(fastly.account, id)], { lineage: 'dropped' });
  fastly.account.deactivate(id);
  await open();
  await expect(fleetRow(page, 'public-api')).toBeVisible();

  await dropFile(page, 'shop #2.tfstate', text);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Name')).toHaveValue('shop #2.tfstate');
  await expect(dialog).toContainText('Only the masked form is kept');
  await addDroppedState(page);

  const offer = button(fleetRow(page, 'shop'), /^Activate/);
  await expect(offer).toBeDisabled();
  await expect(region(page, 'Services')).toContainText(/pushed|dropped/);

  await openSources(page);
  await withReason(button(stateRow(page, 'shop #2.tfstate'), 'Remove…'), 'Only a look');
  await expect(stateRow(page, 'shop #2.tfstate')).toBeHidden();
  expect(fastly.requests.writes()).toEqual([]);
});

test('the empty fleet offers the picker to the keyboard, and a look-alike is refused by name', async ({
  page,
  state,
  open,
  guard,
}) => {
  guard.allow(/status of 4\d\d/);
  await state.record();
  await open();
  const pointer = { version: 3, serial: 1, lineage: 'a', backend: { type: 's3', config: { bucket: 'b', key: 'k' } } };

  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByLabel('Choose a state file').press('Space'),
  ]);
  await chooser.setFiles({ name: 'pointer.tfstate', mimeType: '', buffer: Buffer.from(JSON.stringify(pointer)) });
  await page.getByLabel('Name', { exact: true }).press('Enter');

  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/refused.*backend.*state pull/s);
});

test('a file over the limit is refused before it is sent', async ({ page, state, open }) => {
  await state.record();
  const path = join(state.folder, 'huge.json');
  await writeFile(path, '');
  await truncate(path, 200 * 1024 * 1024 + 1);
  await open();

  await page.getByLabel('Choose a state file').setInputFiles(path);

  await expect(page.getByRole('alert')).toContainText('at most 200 MB');
  await expect(button(page, 'Add state')).toBeDisabled();
});

test('an older state replaces a dropped one only after a second choice', async ({
  page,
  fastly,
  state,
  open,
  guard,
}) => {
  guard.allow(/status of 409/);
  await state.record();
  const resources = [serviceResource(fastly.account, createShop(fastly))];
  await open();
  await expect(page.getByLabel('Choose a state file')).toBeAttached();
  const dialog = page.getByRole('dialog');
  await dropFile(page, 'shop.tfstate', stateDocument(resources, { serial: 5 }));
  await addDroppedState(page);

  await dropFile(page, 'shop.tfstate', stateDocument(resources, { serial: 4 }));
  await button(dialog, 'Replace state').click();
  await expect(dialog.getByRole('alert')).toContainText(/from serial 5 to 4.*choose Replace anyway/);
  await button(dialog, 'Replace anyway').click();
  await expect(dialog).toContainText('State added');
});
