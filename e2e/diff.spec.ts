import { writeFile } from 'node:fs/promises';
import { dictionaryItemsResource, serviceResource, stateDocument } from '../mocks/fastly/terraform.ts';
import { expectAccessible } from './support/axe.ts';
import { expect, test } from './support/fixtures.ts';
import { button, item, openService, region } from './support/screen.ts';
import { createApi, EAST, POOL } from './support/services.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const VCL = Array.from({ length: 5000 }, (_, index) => `set req.http.X-${index} = "a b";\n`).join('');

test('an operator reads a director and a long VCL, and shares what they found', async ({
  page,
  fastly,
  state,
  open,
}) => {
  const id = createApi(fastly);
  fastly.account.change(id, { snippet: [{ name: 'headers', type: 'recv', content: VCL }] });
  await state.record(id);
  fastly.account.change(id, {
    backend: [{ name: EAST, weight: 0 }],
    snippet: [{ name: 'headers', content: VCL.replace('X-2500 = "a b"', 'X-2500 = "a\u00a0b"') }],
  });
  await open();
  await openService(page, 'public-api');
  const shares = page.getByRole('table', { name: `Director ${POOL}` });
  await expect(shares.getByRole('row', { name: EAST }).getByRole('cell')).toHaveText([/^66.4%/, /^0%/]);

  const weight = item(region(page, 'Changes'), 'weight');
  await button(weight, /unchanged fields$/).click();
  await expect(weight).toContainText('east.example.com');

  const snippet = item(region(page, 'Changes'), 'headers');
  await expect(snippet.getByRole('img', { name: 'no-break space' })).toBeVisible();
  await expect(snippet.getByText('req.http.X-2499')).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'Unified' }).check();
  await page.reload();
  await expect(snippet.getByText('req.http.X-2499')).toHaveCount(1);
  await button(snippet, /^2,496 unchanged lines/).click();
  await region(snippet, 'Lines').press('End');
  await expect(snippet.getByText('req.http.X-4999')).toBeVisible();
  await expect(snippet.getByText('req.http.X-2499')).toHaveCount(0);

  await button(page, 'Copy summary as Markdown').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('weight: 99 → 0');
  await expect(page.getByRole('link', { name: 'Fastly console' })).toHaveAttribute(
    'href',
    new RegExp(`^https://.*/${id}$`),
  );
});

test('a tick and a link both find their row in a windowed list', async ({ page, fastly, state, open }) => {
  const { account } = fastly;
  const itemsOf = (value: string) =>
    Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`key-${1000 + n}`, value]));
  const id = account.createService({
    name: 'redirects',
    domain: [{ name: 'go.example.com' }],
    backend: [{ name: 'origin', address: 'origin.example.com' }],
    dictionary: [{ name: 'paths', items: itemsOf('/old') }],
  });
  await writeFile(
    state.path,
    stateDocument([serviceResource(account, id), dictionaryItemsResource(account, id, 'paths')]),
  );
  account.putItems(id, 'paths', itemsOf('/new'));
  await open();
  await openService(page, 'redirects');
  const differences = region(page, 'Changes');
  const row = item(differences, 'key-1300');

  await button(differences, 'Show all 400').click();
  await expect(row).toHaveCount(0);
  await differences.getByRole('searchbox').fill('key-1300');
  await row.getByRole('checkbox').check();
  await button(row, 'Copy link to this').click();
  await differences.getByRole('searchbox').clear();
  await expect(row).toHaveCount(0);
  await expect(page.getByText('1 of 400 selected')).toBeVisible();
  await differences.getByRole('searchbox').fill('key-1300');
  await expect(row.getByRole('checkbox')).toBeChecked();

  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(row.locator('[aria-current]')).toBeFocused();
  await expect(row).toBeInViewport();
  await expectAccessible(page);

  account.putItems(id, 'paths', itemsOf('/old'));
  await button(page, 'Refresh').click();
  await expect(page.getByText('is not in the latest report')).toBeVisible();
});

test('a changed secret shows as changed, inside text that stays readable', async ({ page, fastly, state, open }) => {
  const id = createApi(fastly);
  const signIn = (token: string): number =>
    fastly.account.change(id, {
      snippet: [{ name: 'sign', type: 'miss', content: `# For the origin\nset bereq.http.X-Key = "${token}";\n` }],
      healthcheck: [{ name: 'probe', host: 'example.com', path: '/', headers: [`Authorization: Bearer ${token}`] }],
    });
  signIn('hunter-1');
  await state.record(id);
  signIn('hunter-2');
  await open();
  await openService(page, 'public-api');
  const differences = region(page, 'Changes');
  await expect(item(differences, 'sign')).toContainText(/set bereq\.http\.X-Key = "‹secret \w{8}›";/);
  await expect(item(differences, 'probe')).toContainText(/Authorization: Bearer ‹secret \w{8}›/);
  await expect(page.locator('body')).not.toContainText('hunter');
});
