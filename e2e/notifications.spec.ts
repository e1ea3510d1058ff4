import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listen } from '../mocks/listen.ts';
import { expect, test } from './support/fixtures.ts';
import { launch } from './support/launch.ts';
import { openSources, region } from './support/screen.ts';
import { createShop } from './support/services.ts';

const CONFIGURATION = `
interval: 1s
notifications:
  heartbeat: { env: HEARTBEAT }
  channels:
    - { type: slack, name: edge-team, url: { env: SLACK } }
    - { type: teams, name: platform, url: { env: TEAMS } }
`;

test('with no channel, Sources says how to add one', async ({ page, openShop }) => {
  await openShop();
  await openSources(page);
  await expect(region(page, 'Notifications')).toContainText(/Nobody is told yet.*type: slack.*No heartbeat/s);
});

test('an outage reaches Slack with a link to it, and Sources shows what waits', async ({ page, fastly, state }) => {
  const id = createShop(fastly);
  await state.record(id);
  const slack: string[] = [];
  const api = await listen(fastly.fetch);
  const receiver = await listen(async (request) => {
    if (request.url.includes('/slack/')) slack.push(await request.text());
    return new Response(null, { status: request.url.includes('/teams/') ? 404 : 200 });
  });
  const config = join(state.folder, 'driftline.yaml');
  await writeFile(config, CONFIGURATION);
  const server = await launch(['serve', '--config', config, '--data-dir', join(state.folder, 'data')], {
    FASTLY_API_URL: api.url,
    FASTLY_API_KEY: fastly.token,
    SLACK: `${receiver.url}/slack/hush`,
    TEAMS: `${receiver.url}/teams/hush`,
    HEARTBEAT: `${receiver.url}/heartbeat/hush`,
  });
  try {
    await page.goto(server.link);
    await expect.poll(() => slack[0]).toContain('Driftline is watching 1 service');
    fastly.account.deactivate(id);
    await expect.poll(() => slack[1]).toContain('Service deactivated');
    const link = /<(http[^|]+)\|/.exec(slack[1] ?? '')?.[1] ?? '';
    expect(link).toBe(`${new URL(server.link).origin}/services/fastly/${id}`);
    await page.goto(link);
    await expect(page.getByRole('main')).toContainText('Deactivated');

    await openSources(page);
    const panel = region(page, 'Notifications');
    const team = panel.getByRole('listitem', { name: 'edge-team' });
    await expect(panel.getByRole('listitem', { name: 'platform' })).toContainText(/2 messages waiting.*HTTP 404/);
    await team.getByRole('button', { name: 'Send a test' }).click();
    await expect(team.getByRole('status')).toContainText('The receiver took the test');
    expect(slack[2]).toContain('A test from Driftline');
    await expect(panel).toContainText('The heartbeat was last sent');
    await expect(panel).not.toContainText('hush');
  } finally {
    await page.goto('about:blank');
    await server.stop();
    await Promise.all([api.close(), receiver.close()]);
  }
});
