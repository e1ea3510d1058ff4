import { expect, test } from 'vitest';
import { HOSTILE_NAMES } from '../support/hostile.ts';
import { createTeam } from '../support/team.ts';

/** The name is that of a service, a backend, an item, a state, a user and a reason. */
test.each(HOSTILE_NAMES)('%s stays text, and reaches the right path', async (name) => {
  const backend = (weight) => [{ name, address: 'origin.example.com', weight }];
  const team = await createTeam({
    service: { id: 'shop', name, domain: [{ name: 'shop.example.com' }], backend: backend(9) },
    channels: { slack: { hasValues: true }, teams: { hasValues: true } },
  });
  await team.settle();
  team.account.as(name).change('shop', { backend: backend(1) });
  await team.step();
  await team.step(600_000);
  const user = await team.signIn(name, 'operator');

  const [slack] = team.take('slack');
  expect(JSON.stringify(slack).match(/<[^|>]*/g)).toEqual(['<https://driftline.example.com/services/fastly/shop']);
  const [teams] = team.take('teams');
  const texts = JSON.stringify(teams).match(/"type":"Text\w+"/g);
  expect(new Set(texts)).toEqual(new Set(['"type":"TextRun"']));

  const repair = await user.call('/repairs', { service: team.service, offer: 'restore' });
  await user.call(`/repairs/${repair.id}/confirm`, { ...repair, reason: name });
  await team.engine.idle();
  expect((await team.scan()).outcomes).toEqual(['repaired']);
  expect(team.fastly.requests.writes().map(({ path }) => path)).toContain(
    `/service/shop/version/3/backend/${encodeURIComponent(name)}`,
  );

  for (const path of ['/api/episodes?format=csv', '/api/audit/export?format=csv']) {
    const csv = await (await user.send('GET', path)).text();
    expect(csv).toContain(name.replaceAll('"', '""'));
    expect(csv).not.toMatch(/(^|,)"?[=+@-]/m);
  }
  expect((await user.call(`/services?${new URLSearchParams({ name })}`)).services).toMatchObject([{ id: 'shop' }]);
  await expect(user.call(`/services/fastly/${encodeURIComponent(name)}`)).rejects.toThrow('404');
  expect(await (await team.comeBack(name, [])).text()).not.toMatch(/<img|<!channel/);
});

test.each(['.', '..'])('an element named %s, which no URL can hold, is never written to another path', async (name) => {
  const backend = (weight) => [{ name, address: 'origin.example.com', weight }];
  const team = await createTeam({
    service: { id: 'shop', name: 'shop', domain: [{ name: 'shop.example.com' }], backend: backend(9) },
  });
  team.account.change('shop', { backend: backend(1) });
  await team.scan();
  const repair = await team.confirm(await team.prepare('restore'));
  expect(repair.status).toBe('failed');
  expect(team.writes().filter((write) => !/clone|comment/.test(write))).toEqual([]);
});
