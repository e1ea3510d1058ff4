import { writeFile } from 'node:fs/promises';
import { profileResources, resourceOf, stateDocument } from '../mocks/azure/terraform.ts';
import { expectAccessible } from './support/axe.ts';
import { test } from './support/azure.ts';
import { expect } from './support/fixtures.ts';
import { button, change, confirmAndClose, fleetRow, openService, region, review, showView } from './support/screen.ts';

const NAMES = ['blog', 'checkout', 'storefront'];

test('a WAF that services share shows on each of them, and is repaired from one', async ({
  page,
  azure: { account },
  state,
  serveAzure,
}) => {
  const waf = account.createWafPolicy({ name: 'prod' });
  const profiles = NAMES.map((name) =>
    account.createProfile({
      name,
      domains: { www: `${name}.example.com` },
      originGroups: { web: { origins: { east: 'east.example.com' } } },
      endpoints: { [name]: { site: { originGroup: 'web', domains: ['www'] } } },
      securityPolicies: { edge: { waf, domains: ['www'] } },
    }),
  );
  const resources = profiles.flatMap(({ id }, index) => profileResources(account, id, { module: `module.m${index}` }));
  await writeFile(state.path, stateDocument([...resources, resourceOf(account, waf)]));
  account.update(waf, { policySettings: { mode: 'Detection' } });
  account.update(profiles[0]?.id ?? '', { originResponseTimeoutSeconds: 42 });

  await page.goto((await serveAzure()).link);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('3 services have drifted');
  await expect(region(page, 'Services').getByRole('listitem')).toHaveCount(3);
  for (const name of NAMES) await expect(fleetRow(page, name)).toContainText(/Serving.*WAF policy “prod”: /);
  await expect(fleetRow(page, 'blog')).toContainText('Also: ');

  await page.getByRole('searchbox').fill('firewall_policy');
  await expect(region(page, 'Services')).toContainText('0 of 3, and 1 shared resource');
  await openService(page, 'prod');
  await expect(region(page, 'Status')).toContainText('Belongs to blog, checkout, storefront');
  await region(page, 'Status').getByRole('link', { name: 'blog' }).click();
  await expect(change(page)).toHaveCount(2);
  await page.goBack();
  await region(page, 'Status').getByRole('link', { name: 'checkout' }).click();

  await showView(page, 'Timeline');
  await expect(region(page, 'Shared resources').getByRole('link')).toHaveAttribute('href', /view=timeline/);
  await showView(page, 'Changes');
  const restore = button(change(page, 'Detection'), 'Restore');
  await expect(restore).toBeInViewport();
  await expectAccessible(page);
  const dialog = await review(restore);
  await expect(region(dialog, 'Services affected')).toContainText('blog, checkout, storefront');
  await confirmAndClose(dialog);

  await expect(region(page, 'Shared resources')).toContainText('In sync');
  await expect(region(page, 'Status')).toContainText('Matches state');
});
