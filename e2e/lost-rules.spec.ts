import type { Locator, Page } from '@playwright/test';
import { findRule, type Rule, SITE_SECRETS } from '../mocks/akamai/trees.ts';
import { LOST, PROPERTY, propertyWithLostRules, test } from './support/akamai.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/fixtures.ts';
import {
  button,
  change,
  confirmButton,
  fleetRow,
  item,
  openService,
  region,
  review,
  showView,
} from './support/screen.ts';

const SECOND_CONFIRMATION = 'The next step needs your confirmation';
const GO_ON = 'Activate on production';

function namesIn({ children }: Rule): string[] {
  return children.map(({ name }) => name);
}

function reviewRestore(page: Page): Promise<Locator> {
  return review(button(change(page), 'Restore'));
}

test('lost rules are shown as a tree, each once', async ({ page, akamai, state, serveAkamai }) => {
  const id = await propertyWithLostRules(akamai, state);
  akamai.account.draft(id, { rules: (tree) => void tree.children.pop() }, 1);
  await page.goto((await serveAkamai()).link);
  await page.getByRole('searchbox').fill('akamai');
  await expect(fleetRow(page, PROPERTY)).toContainText('Akamai');
  await openService(page, PROPERTY);

  await expect(change(page).getByRole('button')).toContainText([/fallback/i, 'Restore']);
  await expect(change(page)).toContainText(/Fast fallback returns .* in seconds.*Restore undoes only this change/);
  const tree = region(page, 'Rule tree');
  await expect(change(page).getByRole('heading')).toContainText(/9 rules and \d+ behaviors lost/);
  await expect(item(tree, 'Removed')).toContainText(LOST);
  await expect(tree).not.toContainText('Manifests');
  await button(item(tree, 'Streaming'), 'What it held').click();
  await expect(tree).toContainText('Manifests');
  await button(tree, /^Subscribers only/).click();
  await expect(tree).toContainText('secret');
  await expect(tree).not.toContainText(SITE_SECRETS.tokenKey);

  await expect(tree).not.toContainText('Redirect');
  await button(tree, '2 unchanged rules').click();
  await expect(item(tree, 'Redirect')).toHaveCount(2);

  await showView(page, 'Configuration');
  await expect(region(page, 'Production')).toContainText(/v2.*Served.*dana.*Drift/);
  await expect(region(page, 'Latest draft')).toContainText(/v3.*Not drift/);
  await button(region(page, 'Latest draft'), 'Compare with state').click();
  await expect(region(page, 'Latest draft compared with state').getByRole('listitem')).toHaveText([/Redirect/]);
  expect(akamai.requests.writes()).toEqual([]);
});

test('a changed comment can be seen, and is not drift', async ({ page, akamai, state, serveAkamai }) => {
  const id = await propertyWithLostRules(akamai, state);
  const rules = akamai.account.rules(id, 1);
  Object.assign(findRule(rules, 'API'), { comments: 'Owned by the platform team' });
  akamai.account.change(id, { rules });
  await page.goto((await serveAkamai()).link);
  await openService(page, PROPERTY);

  await expect(region(page, 'Status')).toContainText('Matches state');
  await expect(page.getByText('Owned by the platform team')).toBeHidden();
  await button(region(page, 'Cosmetic changes'), '1 change').click();
  await expect(region(page, 'Cosmetic changes')).toContainText('Owned by the platform team');
});

test('rules are restored through a warning, staging and a second confirmation', async ({
  page,
  akamai,
  state,
  serveAkamai,
}) => {
  const { account } = akamai;
  const id = await propertyWithLostRules(akamai, state, { withWarning: true });
  account.nextActivation('hang');
  await page.goto((await serveAkamai()).link);
  await openService(page, PROPERTY);
  const dialog = await reviewRestore(page);
  await confirmButton(dialog).click();

  const warning = dialog.getByRole('checkbox', { name: /own certificate checks/ });
  await expect(warning).not.toBeChecked();
  await expect(button(dialog, 'Continue')).toBeDisabled();
  await expectAccessible(page);

  await button(dialog, 'Close').click();
  await page.getByRole('main').getByRole('link', { name: 'Fleet' }).click();
  await button(fleetRow(page, PROPERTY), 'Paused repair').click();
  await warning.check();
  await button(dialog, 'Continue').click();

  await expect(dialog.getByRole('timer')).toBeVisible();
  await page.reload();
  await expect(dialog.getByRole('timer')).toBeVisible();
  await expect(dialog).toContainText('goes on if you close');
  await expectAccessible(page);
  account.finishActivations(id);

  await expect(dialog).toContainText(SECOND_CONFIRMATION);
  await expect(button(dialog, 'Close')).toBeFocused();
  expect([account.activeVersion(id, 'STAGING'), account.activeVersion(id, 'PRODUCTION')]).toEqual([3, 2]);
  await button(dialog, GO_ON).click();

  await expect(dialog.getByText('Repaired', { exact: true })).toBeVisible();
  expect(account.activeVersion(id, 'PRODUCTION')).toBe(3);
  expect(account.rules(id, 'PRODUCTION')).toEqual(account.rules(id, 1));
  await button(dialog, 'Close').click();
  await openService(page, PROPERTY);
  await expect(region(page, 'Status')).toContainText('Matches state');
});

test('restoring one ticked rule leaves the others', async ({ page, akamai, state, serveAkamai }) => {
  const { account } = akamai;
  const id = await propertyWithLostRules(akamai, state);
  account.configure({ demandsComplianceRecord: true });
  await page.goto((await serveAkamai()).link);
  await openService(page, PROPERTY);

  await page.getByRole('checkbox', { name: /Streaming$/ }).check();
  const dialog = await review(button(page, 'Restore selected'));
  await expect(region(dialog, 'What changes').getByRole('listitem')).toHaveText([/Streaming/]);
  await confirmButton(dialog).click();
  await expect(dialog).toContainText(SECOND_CONFIRMATION);
  await button(dialog, GO_ON).click();

  await expect(button(dialog, 'Continue')).toBeDisabled();
  await dialog.getByRole('combobox').selectOption('EMERGENCY');
  await button(dialog, 'Continue').click();

  await expect(dialog.getByText('Repaired', { exact: true })).toBeVisible();
  const served = account.rules(id, 'PRODUCTION');
  expect(namesIn(served)).toEqual(['Performance', 'Streaming', 'API', 'Redirect', 'Redirect']);
  expect(findRule(served, 'Streaming')).toEqual(findRule(account.rules(id, 1), 'Streaming'));
  await button(dialog, 'Close').click();
  await expect(item(region(page, 'Rule tree'), 'Removed')).toContainText(['Static content', 'Security']);
});

test('a pending activation is cancelled, and Review again keeps the selection', async ({
  page,
  akamai,
  state,
  serveAkamai,
}) => {
  const { account } = akamai;
  const id = await propertyWithLostRules(akamai, state);
  account.nextActivation('hang');
  await page.goto((await serveAkamai()).link);
  await openService(page, PROPERTY);
  for (const name of [/Static content$/, /Streaming$/]) await page.getByRole('checkbox', { name }).check();
  const dialog = await review(button(page, 'Restore selected'));
  await confirmButton(dialog).click();

  await button(dialog, 'Cancel activation').click();

  await expect(dialog.getByRole('status')).toContainText(/^Cancelled.*earlier steps had been done/);
  await expect(button(dialog, 'Roll back…')).toHaveCount(0);
  expect(account.activations(id, 'STAGING').at(-1)).toMatchObject({ version: 3, status: 'ABORTED' });
  expect([account.activeVersion(id, 'STAGING'), account.activeVersion(id, 'PRODUCTION')]).toEqual([2, 2]);
  await review(button(dialog, 'Review again'));
  await expect(region(dialog, 'What changes').getByRole('listitem')).toHaveText([/Static content/, /Streaming/]);
});

test('a failed activation says only that nothing changed', async ({ page, akamai, state, serveAkamai }) => {
  await propertyWithLostRules(akamai, state);
  akamai.account.nextActivation('fail');
  await page.goto((await serveAkamai()).link);
  const dialog = await review(button(page, 'Fast fallback'));
  await confirmButton(dialog).click();

  await expect(dialog.getByRole('status')).toContainText(/what was there stays.*Nothing that is served has changed/);
  await expect(dialog).not.toContainText(/may already|Roll back|How to undo/);
  await review(button(dialog, 'Activate v1'));
});

test('an activation that is too far on to cancel says so, and goes on', async ({
  page,
  akamai,
  state,
  serveAkamai,
  guard,
}) => {
  guard.allow(/status of 4\d\d/);
  const id = await propertyWithLostRules(akamai, state);
  akamai.account.nextActivation('hang');
  await page.goto((await serveAkamai()).link);
  await openService(page, PROPERTY);
  const dialog = await reviewRestore(page);
  await confirmButton(dialog).click();
  await expect(button(dialog, 'Cancel activation')).toBeVisible();

  // It ends while the request to cancel it is on its way.
  await page.route('**/cancel', (route) => {
    akamai.account.finishActivations(id);
    return route.continue();
  });
  await button(dialog, 'Cancel activation').click();

  await expect(dialog.getByRole('alert')).toContainText('It was not cancelled');
  await expect(dialog).toContainText(SECOND_CONFIRMATION);
  await button(dialog, 'Stop here').click();
  await expect(dialog.getByRole('status')).toContainText('Abandoned');
  expect(akamai.account.activeVersion(id, 'PRODUCTION')).toBe(2);
});

test('an activation with no author says that Akamai records none', async ({ page, akamai, state, serveAkamai }) => {
  await propertyWithLostRules(akamai, state);
  await page.goto((await serveAkamai()).link);
  await openService(page, PROPERTY);

  await showView(page, 'Timeline');
  await page.getByRole('radio', { name: 'Chart' }).press('ArrowRight');

  await expect(page.getByRole('table', { name: 'Events' })).toContainText('Akamai does not record who activated it');
});
