import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createHost, type HostSimulator } from '../mocks/hosts/simulator.ts';
import { listen } from '../mocks/listen.ts';
import { expectAccessible } from './support/axe.ts';
import { test as base, expect } from './support/fixtures.ts';
import { button, openService, region } from './support/screen.ts';
import { createShop } from './support/services.ts';

const MAIN = `resource "fastly_service_vcl" "shop" {
  name        = "shop"
  default_ttl = var.hours * 3600

  domain {
    name = "shop.example.com"
  }

  backend {
    name               = "origin"
    address            = "origin.example.com"
    first_byte_timeout = 15000
  }
}

variable "hours" {
  default = 1
}
`;

interface Fixtures {
  /** Opens a shop whose hotfix can be patched in part, with its code on GitLab. */
  openHotfix(options: { mayPropose: boolean }): Promise<HostSimulator>;
}

const test = base.extend<Fixtures>({
  openHotfix: async ({ page, fastly, state, serveAgainst }, use) => {
    const site = await listen((request) => host.fetch(request));
    const host = createHost('gitlab', { url: `${site.url}/acme/edge`, files: { 'main.tf': MAIN } });
    await use(async ({ mayPropose }) => {
      const id = createShop(fastly);
      await state.record(id);
      const hotfix = { backend: [{ name: 'origin', first_byte_timeout: 45_000 }], settings: { default_ttl: 90 } };
      fastly.account.change(id, hotfix);
      const config = join(state.folder, 'driftline.yaml');
      const tokens = { token: { env: 'READ' }, ...(mayPropose && { pull_request_token: { env: 'WRITE' } }) };
      const code = { repository: host.url, host: 'gitlab', ...tokens };
      await writeFile(config, JSON.stringify({ sources: [{ type: 'file', path: state.path, code }] }));
      const secrets = { FASTLY_API_KEY: fastly.token, READ: host.tokens.read, WRITE: host.tokens.write };
      const server = await serveAgainst(fastly.fetch, (url) => ({ FASTLY_API_URL: url, ...secrets }), {
        source: null,
        config,
      });
      await page.goto(server.link);
      await openService(page, 'shop');
      return host;
    });
    await site.close();
  },
});

test('a difference links to its line, and without a token the patch cannot be sent', async ({ page, openHotfix }) => {
  const host = await openHotfix({ mayPropose: false });
  const dialog = page.getByRole('dialog');
  await expect(region(page, 'Changes').getByRole('link', { name: /^main\.tf:12/ })).toHaveAttribute(
    'href',
    `${host.url}/-/blob/${host.repository.head()}/main.tf#L12`,
  );

  await button(page, 'Keep in code…').click();
  await expect(dialog.getByRole('figure', { name: 'main.tf' })).toContainText('first_byte_timeout = 45000');
  await expect(region(dialog, 'fastly_service_vcl.shop')).toContainText(/main\.tf:3.*default_ttl = 90/s);
  await expect(button(dialog, 'Open pull request…')).toBeDisabled();
  await expect(dialog).toContainText('pull_request_token');
  await expectAccessible(page);
});

test('a confirmation lapses when the code moves, and the card then follows the request', async ({
  page,
  openHotfix,
}) => {
  const { repository, url } = await openHotfix({ mayPropose: true });
  const dialog = page.getByRole('dialog');
  await button(page, 'Keep in code…').click();
  await button(dialog, 'Open merge request…').click();
  await expect(dialog).toContainText('acme/edge on main');

  repository.commit('main', { 'main.tf': `# The shop.\n${MAIN}` });
  await button(dialog, 'Open merge request').click();
  await expect(dialog.getByRole('alert')).toContainText('Nothing was sent');
  expect(repository.pulls).toEqual([]);
  await button(dialog, 'Open merge request').click();
  await button(dialog, 'Close').click();

  const request = region(page, 'Merge request !1');
  await expect(request.getByRole('link')).toHaveAttribute('href', `${url}/-/merge_requests/1`);
  repository.merge(1);
  await button(request, 'Check now').click();
  await expect(request.locator('[aria-current=step]')).toHaveText('Merged');
});

test('a viewer may download the patch, and is told why not send it', async ({ page, openHotfix }) => {
  await page.route('**/api/session', async (route) => {
    const session = await (await route.fetch()).json();
    await route.fulfill({ json: { ...session, identity: { name: 'Vic', role: 'viewer' } } });
  });
  await openHotfix({ mayPropose: true });
  const dialog = page.getByRole('dialog');
  await button(page, 'Keep in code…').click();
  await expect(button(dialog, 'Download')).toBeEnabled();
  await expect(button(dialog, 'Open merge request…')).toBeDisabled();
  await expect(dialog).toContainText(/viewer|operator/i);
});
