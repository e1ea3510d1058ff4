import { expect, test } from './support/fixtures.ts';
import { button, openService, region } from './support/screen.ts';
import { createApi, createShop } from './support/services.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('a read-only connection gives the code for a hotfix, and an import block', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createShop(fastly);
  await state.record(id);
  const stray = createApi(fastly);
  fastly.account.change(id, { backend: [{ name: 'origin', first_byte_timeout: 45_000 }] });
  await open({ allowRepairs: false });
  const dialog = page.getByRole('dialog');
  const copied = async (): Promise<string> => {
    await button(dialog, 'Copy').click();
    await expect(button(dialog, 'Copied')).toBeVisible();
    return page.evaluate(() => navigator.clipboard.readText());
  };

  await button(region(page, 'Not in any state'), 'Import').click();
  expect(await copied()).toBe(`import {\n  to = fastly_service_vcl.public_api\n  id = "${stray}"\n}\n`);
  await button(dialog, 'Close').click();

  await openService(page, 'shop');
  await button(page, 'Keep in code…').first().click();
  expect(await copied()).toContain('first_byte_timeout = 45000 # was 15000');
  await expect(dialog).toContainText('For a patch or a pull request');
  expect(fastly.requests.writes()).toEqual([]);
});
