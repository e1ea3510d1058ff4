import { expect, test } from 'vitest';
import { createTeam } from '../support/team.ts';

const ACTIVATION = ['PUT /version/1/activate'];

/** A production service is off, and Ana has asked to switch it on. */
async function setUp(approvalLabels = ['production']) {
  const team = await createTeam({ policy: { approvalLabels } });
  team.account.deactivate('shop');
  await team.settle();
  const [ana, ben] = [await team.signIn('ana', 'operator'), await team.signIn('ben', 'operator')];
  const { id, fingerprint } = await ana.call('/repairs', { service: team.service, offer: 'activate' });
  const act = async (caller, verb, more) => {
    await caller.call(`/repairs/${id}/${verb}`, { fingerprint, ...more });
    await team.engine.idle();
    return ana.call(`/repairs/${id}`);
  };
  const asked = await act(ana, 'confirm', { reason: 'INC-1' });
  return { team, ana, ben, asked, act };
}

test('nothing is written until a second person approves the same steps', async () => {
  const { team, ana, ben, asked, act } = await setUp();
  expect(asked.status).toBe('requested');
  expect((await act(ana, 'confirm')).status).toBe('requested');
  expect((await act(ben, 'confirm')).status).toBe('requested');
  await expect(act(ben, 'approve', { fingerprint: 'of other steps' })).rejects.toThrow('409');
  expect(team.writes()).toEqual([]);
  await team.tick();
  expect(team.take('webhook')).toMatchObject([
    { type: 'approval-requested', data: { url: expect.stringContaining(`?repair=${asked.id}`) } },
  ]);
  expect((await ben.call('/fleet')).approvals).toMatchObject([{ repair: asked.id, by: 'ana' }]);

  const [done] = await Promise.all([act(ben, 'approve'), act(ben, 'approve')]);
  expect(done).toMatchObject({ status: 'succeeded', plan: asked.plan, confirmedBy: 'ana', approval: { by: 'ben' } });
  expect(team.writes()).toEqual(ACTIVATION);
  expect(await team.auditActions()).toEqual(expect.arrayContaining(['repair.requested', 'repair.approved']));
});

test('a service with another label needs no approval', async () => {
  expect((await setUp(['staging'])).asked.status).toBe('succeeded');
});

test('the requester cannot be the second person, by another session, a token or the emergency sign-in', async () => {
  const { team, ana, act } = await setUp();
  const asAdmin = await team.signIn('ana', 'admin');
  const { secret } = await asAdmin.call('/tokens', { name: 'ben', role: 'operator', days: 1 });
  const others = [team.bearer(secret), team.holderOf(await team.breakGlass()), await team.signIn('vic', 'viewer')];
  for (const caller of [ana, asAdmin, ...others]) await expect(act(caller, 'approve')).rejects.toThrow('403');
  expect(team.writes()).toEqual([]);
});

test('what a token asks for needs two people all the same, since either could hold the token', async () => {
  const { team, ana, ben } = await setUp();
  const ada = await team.signIn('ada', 'admin');
  const runbook = team.bearer((await ada.call('/tokens', { name: 'runbook', role: 'operator', days: 1 })).secret);
  const repair = await runbook.call('/repairs', { service: team.service, offer: 'activate' });
  await runbook.call(`/repairs/${repair.id}/confirm`, repair);
  await expect(ben.call(`/repairs/${repair.id}/approve`, repair)).rejects.toThrow('in your own name');
  expect(await ben.call(`/repairs/${repair.id}/confirm`, repair)).toMatchObject({ request: { by: 'ben' } });
  await expect(ben.call(`/repairs/${repair.id}/approve`, repair)).rejects.toThrow('someone else must approve');
  expect((await ana.call(`/repairs/${repair.id}/approve`, repair)).status).toBe('running');
  await team.engine.idle();
});

test('a copy in another state does not take the need of an approval away, even while its own cannot be read', async () => {
  const { team, ana } = await setUp();
  const [own] = team.states;
  team.states.unshift({ ...own, name: 'staging.tfstate' });
  for (const text of [own.text, '{']) {
    own.text = text;
    expect((await ana.call('/repairs', { service: team.service, offer: 'activate' })).needsApproval).toBe(true);
  }
});

test('an interrupted repair goes on under its approval for hours, and no longer', async () => {
  const { team, ana, ben, act } = await setUp();
  const mend = team.fastly.faults.on({ method: 'PUT', path: /activate/ }).respond(429);
  expect((await act(ben, 'approve')).status).toBe('interrupted');
  mend();
  team.clock.advance(4 * 3_600_000 + 1);
  await expect(act(ana, 'confirm')).rejects.toThrow('approved over 4 hours ago');
  expect(team.account.activeVersion('shop')).toBeNull();
});

test.each([
  ['live moves', (team) => team.setTtl(1)],
  ['the state moves', (team) => team.editState((attributes) => Object.assign(attributes, { default_ttl: 5 }))],
  ['hours pass', (team) => team.clock.advance(4 * 3_600_000 + 1)],
])('the request lapses when %s', async (_, move) => {
  const { team, ben, act } = await setUp();
  move(team);
  expect((await act(ben, 'approve')).status).toBe('lapsed');
  expect(team.writes()).toEqual([]);
});

test('a scan withdraws a request that can no longer run, and a failed read does not', async () => {
  const { team, ben } = await setUp();
  const waiting = async () => {
    team.clock.advance(30_000);
    await team.engine.perform({ queue: 'scans', connection: 0 });
    return (await ben.call('/fleet')).approvals.length;
  };
  const mend = team.fastly.faults.on({ path: /./ }).respond(500);
  expect(await waiting()).toBe(1);
  mend();
  team.account.activate('shop', 1);
  expect(await waiting()).toBe(0);
});

test('an approval adds its reason to that of the request', async () => {
  const { ben, act } = await setUp();
  expect(await act(ben, 'approve', { reason: 'Agreed' })).toMatchObject({
    reason: 'INC-1',
    acts: [
      { act: 'requested', by: 'ana', reason: 'INC-1' },
      { act: 'approved', by: 'ben', reason: 'Agreed' },
    ],
  });
});

test.each([
  ['ben', 'declined', 'declined'],
  ['ana', 'withdrew', 'withdrawn'],
])('a request that %s ends keeps who %s it, and why', async (actor, how, dismissal) => {
  const people = await setUp();
  const { acts } = await people.act(people[actor], 'cancel', { reason: 'Not now' });
  expect(acts.at(-1)).toMatchObject({ act: how, by: actor, reason: 'Not now' });
  const { entries } = await people.ana.call(`/audit?q=${dismissal}`);
  expect(entries).toMatchObject([{ action: 'repair.cancelled', actor, reason: 'Not now', dismissal }]);
});

test('a declined request cannot be approved', async () => {
  const { ben, act } = await setUp();
  expect((await act(ben, 'cancel')).status).toBe('cancelled');
  await expect(act(ben, 'approve')).rejects.toThrow('409');
});

test('only an admin overrides, with a reason, and that is audited and notified', async () => {
  const { team, ana, act } = await setUp();
  const ada = await team.signIn('ada', 'admin');
  const override = { overrideApproval: true, reason: 'Nobody else is awake' };
  await expect(act(ana, 'confirm', override)).rejects.toThrow('403');
  await expect(act(ada, 'confirm', { ...override, reason: ' ' })).rejects.toThrow('needs a reason');
  expect(team.writes()).toEqual([]);

  expect(await act(ada, 'confirm', override)).toMatchObject({ status: 'succeeded', approval: { isOverride: true } });
  expect((await ada.call('/audit')).entries).toContainEqual(
    expect.objectContaining({ actor: 'ada', action: 'repair.approval-overridden', reason: override.reason }),
  );
  await team.tick();
  expect(team.titles()).toContain('shop: ada went ahead without an approval');
});

test('an undo needs its own approval', async () => {
  const { team, ana, ben, act } = await setUp();
  await act(ben, 'approve');
  team.setTtl(1);
  const restore = await ana.call('/repairs', { service: team.service, offer: 'restore' });
  await ana.call(`/repairs/${restore.id}/confirm`, restore);
  await ben.call(`/repairs/${restore.id}/approve`, restore);
  await team.engine.idle();

  const written = team.writes();
  const undo = await ana.call(`/repairs/${restore.id}/undo`, {});
  expect((await ana.call(`/repairs/${undo.id}/confirm`, undo)).status).toBe('requested');
  expect(team.writes()).toEqual(written);
});
