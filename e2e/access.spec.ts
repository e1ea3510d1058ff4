import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { button, item, region } from './support/screen.ts';

test('without sign_in, the account menu leads to tokens, and offers only what it can issue', async ({
  page,
  state,
  open,
}) => {
  await state.record();
  await open();
  await button(page, /^Account/).click();
  await expect(button(page, 'Sign out')).toBeHidden();
  await page.getByRole('link', { name: 'API tokens' }).click();
  await button(page, 'Issue a token…').click();
  await expect(page.getByRole('dialog').getByRole('radio')).toHaveCount(0);
  await page.getByLabel('Name').fill('grafana');
  await button(page, 'Issue').click();
  await expect(item(region(page, 'Tokens'), 'grafana')).toContainText('viewer');
  await expectAccessible(page);
});
