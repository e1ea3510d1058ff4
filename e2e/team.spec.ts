// A team's deployment: a real OpenID provider, and the dashboard under a sub-path behind a reverse proxy.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { listen } from '../mocks/listen.ts';
import { expectAccessible } from './support/axe.ts';
import { test as base, expect } from './support/fixtures.ts';
import { CLIENT, type IdentityProvider, startIdentityProvider } from './support/identity-provider.ts';
import { launch } from './support/launch.ts';
import { watchForProblems } from './support/problems.ts';
import { startReverseProxy } from './support/reverse-proxy.ts';
import { button, fleetRow, item, pressTwice, region, review } from './support/screen.ts';
import { deactivatedShop } from './support/services.ts';

const PEOPLE = { ana: ['on-call'], ben: ['on-call', 'platform'], vic: ['support'], mal: ['sales'] };
const EMERGENCY_TOKEN = 'an-emergency-token-of-32-letters-or-more';
/** The browser reports every page that is not a 200. */
const REFUSED = /status of (40[13]|502)/;

const test = base.extend<{ team: { url: string; service: string; provider: IdentityProvider; other: Page } }>({
  team: async ({ fastly, state, page, browser, guard }, use) => {
    guard.allow(REFUSED);
    const service = await deactivatedShop(fastly, state);
    const [api, proxy] = [await listen(fastly.fetch), await startReverseProxy()];
    const provider = await startIdentityProvider(`${proxy.url}/auth/callback`, PEOPLE);
    const config = join(state.folder, 'driftline.yaml');
    await writeFile(
      config,
      `
server: { public_url: '${proxy.url}', trust_proxy: true }
sign_in:
  issuer: ${provider.issuer}
  client_id: ${CLIENT.client_id}
  client_secret: { env: CLIENT_SECRET }
  emergency_token: { env: EMERGENCY_TOKEN }
  roles: [{ group: support, role: viewer }, { group: on-call, role: operator }, { group: platform, role: admin }]
labels: { production: ['*'] }
approval: [production]`,
    );
    const server = await launch(
      ['serve', '--config', config, '--data-dir', join(state.folder, 'data'), '--allow-repairs'],
      { FASTLY_API_URL: api.url, FASTLY_API_KEY: fastly.token, CLIENT_SECRET: CLIENT.client_secret, EMERGENCY_TOKEN },
      proxy.upstream,
    );
    const second = await browser.newContext();
    const problems = await watchForProblems(second);
    await use({ url: proxy.url, service, provider, other: await second.newPage() });
    await Promise.all([second.close(), page.goto('about:blank')]);
    await Promise.all([server.stop(), provider.close(), api.close(), proxy.close()]);
    expect(problems.filter((problem) => !REFUSED.test(problem))).toEqual([]);
  },
});

async function signIn(page: Page, url: string, name: string): Promise<void> {
  await page.goto(url);
  await page.getByRole('link', { name: 'Sign in', exact: true }).click();
  await page.getByRole('link', { name }).click();
}

test('one person asks, another approves, and the service is back', async ({ page: ana, team, fastly }) => {
  const { url, service, other: ben } = team;
  await signIn(ana, `${url}/`, 'ana');
  await signIn(ben, `${url}/services/fastly/${service}`, 'ben');
  await expect(region(ben, 'Status')).toBeVisible();

  const asking = await review(fleetRow(ana, 'shop').getByRole('button', { name: /Activate/ }));
  await asking.getByLabel('Reason').fill('INC-412');
  await button(asking, 'Ask for approval').click();
  await expect(button(asking, 'Waiting for approval')).toBeDisabled();
  expect(fastly.requests.writes()).toEqual([]);

  await expect(region(ben, 'Approvals')).toContainText('ana@example.com asked for approval');
  const approving = await review(button(ben, 'Open request'));
  await expect(approving).toContainText('INC-412');
  await expect(region(approving, 'Steps').getByRole('list')).toHaveText(
    await region(asking, 'Steps').getByRole('list').innerText(),
    { useInnerText: true },
  );
  await expectAccessible(ben, '[role=dialog]');
  await button(approving, 'Approve and run').click();
  for (const dialog of [asking, approving]) await expect(dialog.getByText('Repaired', { exact: true })).toBeVisible();
  expect(fastly.requests.writes().map(({ path }) => path)).toEqual([`/service/${service}/version/2/activate`]);

  await ben.goto(`${url}/access`);
  await button(ben, 'Issue a token…').click();
  await ben.getByLabel('Name').fill('grafana');
  await expectAccessible(ben, '[role=dialog]');
  await ben.getByLabel('Days').fill('400');
  await expect(ben.getByRole('alert')).toHaveText('Give a whole number from 1 to 366.');
  await ben.getByLabel('Days').fill('30');
  await pressTwice(button(ben, 'Issue'));
  const token = await ben.getByText(/^dl_/).innerText();
  await expect(await ana.request.get(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).toBeOK();
  await expect(item(ben.getByRole('main'), 'grafana')).toHaveCount(1);
  await expectAccessible(ben);

  await button(asking, 'Close').click();
  await button(item(region(ben, 'Sessions'), 'ana@example.com'), 'Revoke…').click();
  await button(ben, 'Revoke').click();
  await expect(ana.getByText('Your session has ended')).toBeVisible();
});

test('a declined request says who declined it and why, and a long reason leaves room on a phone', async ({
  page: ana,
  team,
}) => {
  const { url, other: ben } = team;
  await signIn(ana, `${url}/`, 'ana');
  await ben.setViewportSize({ width: 390, height: 700 });
  await signIn(ben, `${url}/activity`, 'ben');
  const asking = await review(fleetRow(ana, 'shop').getByRole('button', { name: /Activate/ }));
  await asking.getByLabel('Reason').fill(`INC-412 ${'and so on '.repeat(190)}`);
  await button(asking, 'Ask for approval').click();

  const deciding = await review(button(ben, 'Open request'));
  await expect(button(deciding, 'Decline')).toBeInViewport();
  expect((await deciding.locator('header').boundingBox())?.height).toBeLessThan(120);
  await deciding.getByLabel('Reason').fill('It is off on purpose');
  await button(deciding, 'Decline').click();

  await expect(asking.getByRole('status')).toContainText('Approval declined');
  const both = /ana@example.com.*INC-412.*ben@example.com.*It is off on purpose/;
  await expect(region(asking, 'Who and why')).toContainText(both);
  await expectAccessible(ana, '[role=dialog]');
  await button(deciding, 'Close').click();
  await expect(item(ben.getByRole('main'), 'Approval declined')).toContainText(both);
});

test('a viewer is told why a control is disabled, before trying it', async ({ page, team }) => {
  await signIn(page, `${team.url}/services/fastly/${team.service}`, 'vic');
  const expectForbidden = async (name: string | RegExp): Promise<void> => {
    await expect(button(page, name).first()).toBeDisabled();
    await expect(button(page, name).first()).toHaveAccessibleDescription(/needs the role operator/);
  };
  for (const name of [/^Activate/, /^Hold/]) await expectForbidden(name);
  await page.goto(`${team.url}/holds`);
  await expectForbidden('Hold a path…');
  await page.goto(`${team.url}/sources`);
  await expectForbidden('Test all');
  await expect(page.getByText('You cannot add a state')).toBeVisible();
  await expectAccessible(page);
});

test('someone with no role stays out, and the emergency sign-in works without the provider', async ({
  page,
  team,
  guard,
}) => {
  await signIn(page, `${team.url}/activity`, 'mal');
  await expect(page.getByRole('alert')).toContainText('mal@example.com is in no group that has a role here');
  await expectAccessible(page);

  await team.provider.close();
  await page.getByRole('link', { name: 'Sign in', exact: true }).click();
  await expect(page.getByRole('alert')).toContainText('The identity provider does not answer');
  await page.getByRole('link', { name: 'Emergency sign-in' }).click();
  await page.getByLabel('Your name').fill('Eve');
  await page.getByLabel('Reason').fill('The provider is down');
  await page.getByLabel('Emergency token').fill(EMERGENCY_TOKEN);
  await expectAccessible(page);
  await button(page, 'Sign in').click();
  await expect(page.getByRole('main')).toContainText(/Eve \(emergency\).*The provider is down/s);

  // A part of the page that is still being fetched gets the sign-in page instead, just before the browser leaves.
  guard.allow(/Refused to apply style from .*\/assets\/.*'text\/html'/);
  await button(page, /^Account/).click();
  await button(page, 'Sign out').click();
  await expect(page.getByRole('heading', { name: 'Sign in to Driftline' })).toBeVisible();
});

test('two tabs sign in at once, and the account can be switched', async ({ page, team, guard }) => {
  guard.allow(/Refused to apply style from .*\/assets\/.*'text\/html'/);
  const second = await page.context().newPage();
  const tabs = [
    [page, 'Holds'],
    [second, 'Review'],
  ] as const;
  for (const [tab, name] of tabs) {
    await tab.goto(`${team.url}/${name.toLowerCase()}`);
    await tab.getByRole('link', { name: 'Sign in', exact: true }).click();
    await expect(tab.getByRole('link', { name: 'ana' })).toBeVisible();
  }
  for (const [tab, name] of tabs) {
    await tab.getByRole('link', { name: 'ana' }).click();
    await expect(tab.getByRole('heading', { level: 1 })).toHaveText(name);
  }
  await second.close();

  await button(page, /^Account/).click();
  await page.getByRole('link', { name: 'Switch account' }).click();
  await page.getByRole('link', { name: 'ben' }).click();
  await expect(button(page, 'Account: ben@example.com')).toBeVisible();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Holds');
});
