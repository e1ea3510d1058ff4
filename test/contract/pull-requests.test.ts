// A pull request sends what was shown, holds what it keeps, and is followed to its end.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/core/time/clock.ts';
import { answerForwarded, ForwardedCall } from '../../src/proxy/forwarding.ts';
import { temporaryFolder } from '../support/files.ts';
import { teamPolicy, withTeam } from '../support/team.ts';
import { onEveryCdn } from './contract.ts';
import { createRequestingWorld } from './requesting.ts';

const LONG = { tags: 'long' };

/** Each scenario starts with a hotfix that the channels have heard of. */
function withHotfix(title, scenario, options = LONG, worldOptions = {}) {
  const run = async (createWorld, cdn) => {
    const world = await createRequestingWorld(createWorld, cdn, worldOptions);
    world.original = world.setting.get();
    if (world.setWithNote) world.setWithNote(42, 'INC-412 ask @oncall');
    else world.setting.set(42);
    await world.settle();
    world.messages();
    await scenario(world);
  };
  onEveryCdn(title, run, options);
}

const endings = (world) => world.messages().flatMap(({ lines }) => lines.filter((line) => line.startsWith('The hold')));
const onBranch = ({ git }) => git.files(git.pulls.at(-1).branch)['main.tf'];

withHotfix(
  'a request is opened, merged and applied, across restarts, and its hold ends quietly',
  async (world) => {
    const base = world.git.head();
    expect(await world.ask()).toMatchObject({ outcome: 'opened', request: { number: 1, status: 'open' } });
    expect([world.git.head(), await world.held()]).toEqual([base, [world.setting.path]]);
    expect(await world.pass()).toMatchObject({ status: 'open' });

    world.git.merge(1);
    world.restart();
    expect(await world.pass()).toMatchObject({ status: 'merged' });
    await world.apply();
    world.restart();
    const applied = await world.pass();
    expect([applied.status, applied.warning, (await world.view()).outcomes]).toEqual([
      'applied',
      undefined,
      ['applied'],
    ]);
    expect([await world.store.holds.inForce(), endings(world)]).toEqual([[], []]);
    expect(await world.audited()).toEqual(['confirmed', 'opened', 'merged', 'applied'].map((one) => `request.${one}`));
  },
  {},
);

withHotfix('a merge and an apply between two scans end as applied', async (world) => {
  await world.ask();
  world.git.merge(1);
  await world.apply();
  expect([(await world.pass()).status, (await world.view()).outcomes]).toEqual(['applied', ['applied']]);
});

withHotfix('a refresh is no apply, while the request is open', async (world) => {
  await world.ask();
  world.writeState(world.resources());
  const { status, warning } = await world.pass();
  expect([status, warning, await world.held()]).toEqual(['open', undefined, [world.setting.path]]);
});

withHotfix('the description says who, what and why, and users’ text stays text', async (world) => {
  const token = 'ghp_16C7e42F292c6912E7710c838347Ae178B4a';
  await world.ask({ reason: `ping @all \`x\`\n/merge [a](https://a.test) fixes #1 ${token}`, actor: '@ana' });
  const { description } = world.git.pull(1);
  expect(description).toMatch(
    /Asked for by `@ana`: `` ping @all.*→ 42` in .*\(<https:\/\/driftline\.invalid\/services\//s,
  );
  if (world.setWithNote) expect(description).toMatch(/in `v2`, .* UTC, with the note `INC-412 ask @oncall`/);
  expect(description.replace(/(`+).+?\1/g, '')).not.toMatch(/@|\/merge|a\.test|#1/);
  expect(description).not.toMatch(new RegExp(`${token}|fixes #1`));
});

withHotfix('nothing is sent once live, state or code has moved, and it says which', async (world) => {
  const moves = [
    [() => world.setting.set(43), world.setting.path.at(-1)],
    [
      () => Object.assign(world.states[0], { text: world.states[0].text.replace(/"serial": ?\d+/, '"serial": 99') }),
      'State ',
    ],
    [() => world.git.commit('main', { 'main.tf': `# Edge\n${world.git.files()['main.tf']}` }), 'File main.tf'],
  ];
  for (const [move, label] of moves) {
    const { basis } = await world.preview();
    move();
    const { moved } = await world.engine.requests.open(world.service, { basis }, 'ana');
    expect(moved[0].label).toContain(label);
  }
  expect([world.host.requests.writes(), await world.audited()]).toEqual([[], moves.map(() => 'request.refused')]);

  const { basis } = await world.preview();
  world.git.commit('main', { 'README.md': 'Elsewhere' });
  expect((await world.engine.requests.open(world.service, { basis }, 'ana')).outcome).toBe('opened');
});

withHotfix('two people at once, and a later ask for more, share one request and one hold', async (world) => {
  world.origin.set('moved.example.com');
  await world.settle();
  const subjects = await world.subjectsAt(world.setting);
  const { basis } = await world.preview(subjects);
  const both = await Promise.all(
    ['ana', 'ben'].map((who) => world.engine.requests.open(world.service, { subjects, basis }, who)),
  );
  expect([both.map(({ outcome }) => outcome), await world.held()]).toEqual([
    ['opened', 'updated'],
    [world.setting.path],
  ]);

  await world.ask({ subjects: await world.subjectsAt(world.origin) });
  expect([world.git.pulls.length, (await world.store.holds.inForce()).length, (await world.held()).length]).toEqual([
    1, 1, 2,
  ]);
  expect([/\b42\b/, /moved\.example/].map((value) => value.test(onBranch(world)))).toEqual([true, true]);
});

withHotfix('what fell back is named, and is not held', async (world) => {
  const text = world.git.files()['main.tf'].replaceAll(`"${world.origin.get()}"`, 'data.external.origin.result.name');
  world.git.commit('main', { 'main.tf': text });
  world.origin.set('moved.example.com');
  await world.settle();
  await world.ask();
  expect(world.git.pull(1).description).toMatch(
    new RegExp(`Not in this request.*${world.origin.path.at(-1)}\` at \`main.tf:\\d+`, 's'),
  );
  expect(await world.held()).toEqual([world.setting.path]);
});

withHotfix('closed unmerged, the hold ends and notifies, and asking again opens another', async (world) => {
  world.origin.set('moved.example.com');
  await world.settle();
  await world.ask();
  await world.pass();
  world.messages();
  world.git.close(1);
  expect([(await world.pass()).status, await world.held()]).toEqual(['closed', []]);
  expect(endings(world)).toEqual([expect.stringMatching(/request [#!]1 ended because it was closed/)]);
  expect(await world.ask()).toMatchObject({ outcome: 'opened', request: { number: 2 } });
});

withHotfix('an outage is not silenced, whether it comes after the request or is in it', async (world) => {
  await world.ask();
  world.pages();
  world.switchOff();
  await world.settle();
  expect(world.pages()).toContain('trigger');
  await world.ask();
  await world.pass();
  expect([await world.held(), world.pages()]).toEqual([[world.setting.path], []]);
});

withHotfix('a request that waits too long, open or merged, stops holding and says so', async (world) => {
  await world.ask();
  await world.pass(13 * DAY);
  expect(await world.held()).toHaveLength(1);
  expect([(await world.pass(2 * DAY)).warning, await world.held()]).toEqual([expect.stringContaining('14 days'), []]);

  await world.ask();
  world.git.merge(1);
  await world.pass();
  expect(await world.held()).toHaveLength(1);
  expect(await world.pass(8 * DAY)).toMatchObject({
    status: 'merged',
    warning: expect.stringContaining('not been applied'),
  });
  expect(await world.held()).toEqual([]);
});

withHotfix('a third value ends the hold, and asking again updates the request', async (world) => {
  await world.ask();
  world.setting.set(43);
  expect([(await world.pass()).warning, await world.held()]).toEqual([expect.stringContaining('changed again'), []]);
  expect((await world.ask()).outcome).toBe('updated');
  expect([(await world.pass()).warning, await world.held()]).toEqual([undefined, [world.setting.path]]);
  expect(onBranch(world)).toMatch(/\b43\b/);
});

withHotfix('when live goes back, the request warns, and never counts as applied', async (world) => {
  await world.ask();
  world.setting.set(world.original);
  expect(await world.pass()).toMatchObject({ status: 'open', warning: expect.stringContaining('gone back') });
  world.git.merge(1);
  expect(await world.pass()).toMatchObject({ status: 'lapsed', warning: expect.stringContaining('next apply') });
});

withHotfix('the scans’ timer follows it', async (world) => {
  await world.ask();
  world.git.close(1);
  await world.scanOnTimer(HOUR);
  await expect.poll(() => world.audited(), { timeout: 10_000 }).toContain('request.closed');
  await world.engine.requests.check(world.service);
});

withHotfix('a deleted service is kept as a removal, and its outage is not held', async (world) => {
  world.destroy();
  await world.settle();
  await world.ask();
  expect(world.git.pull(1).description).toContain('was deleted');
  const { episodes } = await world.view();
  const outages = episodes.filter(({ severity, endedAt }) => severity === 'critical' && !endedAt);
  expect(new Set(outages.map(({ hold }) => hold))).toEqual(new Set([undefined]));
});

withHotfix('git applies the download, and gets what the request has', async (world) => {
  const { download } = (await world.engine.code.view(world.service)).patch;
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'main.tf'), world.git.files()['main.tf']);
  execFileSync('git', ['apply'], { cwd, input: download, stdio: 'pipe' });
  await world.ask();
  expect(readFileSync(join(cwd, 'main.tf'), 'utf8')).toBe(onBranch(world));
});

withHotfix('a hold that was released stays released', async (world) => {
  const { request } = await world.ask();
  await world.engine.holds.release(request.hold, {}, 'ben');
  world.git.merge(1);
  expect([(await world.pass()).status, await world.held()]).toEqual(['merged', []]);
});

withHotfix('a host that is down changes nothing but the fault, and one that is up is asked seldom', async (world) => {
  await world.ask();
  const mend = world.host.faults.on({ path: /./ }).respond(403);
  expect(await world.pass()).toMatchObject({ status: 'open', fault: expect.any(String) });
  expect([(await world.preview()).blocker, await world.held()]).toEqual([expect.any(String), [world.setting.path]]);
  mend();
  expect((await world.pass(DAY)).fault).toBeUndefined();

  let asked = 0;
  world.host.faults.on({ path: /./ }).before(() => asked++);
  for (let minute = 0; minute < 60; minute++) {
    world.clock.advance(MINUTE);
    await world.engine.requests.follow();
  }
  expect(asked).toBe(4);
});

withHotfix('a token that may not write is refused and audited, and nothing is held', async (world) => {
  for (const method of ['POST', 'PUT']) world.host.faults.on({ method, path: /./ }).respond(403);
  await expect(world.ask()).rejects.toMatchObject({ kind: 'conflict', message: expect.stringContaining('refused') });
  expect([await world.pass(), await world.held()]).toEqual([undefined, []]);
  expect(await world.audited()).toEqual(['request.confirmed', 'request.refused']);
});

withHotfix('after a crash while opening, the request is found if it was made, and forgotten if not', async (world) => {
  for (const wasMade of [false, true]) {
    world.restart((repository) => {
      const propose = repository.requests.propose.bind(repository.requests);
      repository.requests.propose = async (proposal) => {
        if (wasMade) await propose(proposal);
        throw new Error('Killed');
      };
      return repository;
    });
    await expect(world.ask()).rejects.toThrow('Killed');
    world.restart();
    expect([(await world.pass())?.number, await world.held()]).toEqual(
      wasMade ? [1, [world.setting.path]] : [undefined, []],
    );
  }
});

withHotfix(
  'it needs the operator role under the service’s labels, and a token of its own',
  async (world) => {
    const { signIn } = withTeam(world);
    const route = `/services/${world.service.provider}/${encodeURIComponent(world.service.id)}/pull-requests`;
    for (const group of ['viewer', 'staging-operator'])
      await expect((await signIn('eve', group)).call(route, { basis: [] })).rejects.toThrow('403');
    const { call } = await signIn('ana', 'production-operator');
    const { basis, blocker } = await call(`${route}/preview`, {});
    expect(blocker).toContain('pull_request_token');
    await expect(call(route, { basis })).rejects.toThrow(/403.*pull_request_token/);
    expect(await world.audited(/refused/)).toEqual(['access.refused', 'access.refused', 'request.refused']);
    expect(world.host.requests.writes()).toEqual([]);
  },
  LONG,
  { mayWrite: false, policy: teamPolicy({ labels: { production: ['*'] } }) },
);

withHotfix(
  'a role that is limited by label sees no line but those that change',
  async (world) => {
    const { signIn } = withTeam(world);
    const route = `/services/${world.service.provider}/${encodeURIComponent(world.service.id)}`;
    const linesSeenBy = async (group) => {
      const { call } = await signIn('ana', group);
      const { patch } = await call(`${route}/code`, {});
      const preview = await call(`${route}/pull-requests/preview`, {});
      const moved = await call(`${route}/pull-requests`, { basis: [] });
      const diffs = [patch, preview, moved.preview].map(({ files }) => files[0].diff);
      return [patch.download, ...diffs].map((text) => /^ /m.test(text));
    };
    expect(await linesSeenBy('operator')).toEqual([true, true, true, true]);
    expect(await linesSeenBy('production-operator')).toEqual([false, false, false, false]);
  },
  LONG,
  { policy: teamPolicy({ labels: { production: ['*'] } }) },
);

withHotfix('a request that another replica forwards is opened in the name of whoever asked', async (world) => {
  const asPlainData = (value) => JSON.parse(JSON.stringify(value));
  const forward = async (path, input) => {
    const route = `POST /services/:provider/:id/pull-requests${path}`;
    const call = { route, identity: { name: 'ana', role: 'operator' }, params: world.service, input };
    return asPlainData(await answerForwarded(ForwardedCall.parse(asPlainData(call)), world.engine));
  };
  const { basis } = await forward('/preview', {});
  expect(await forward('', { basis })).toMatchObject({ outcome: 'opened', request: { askedBy: 'ana' } });
  expect(await world.held()).toEqual([world.setting.path]);
});

withHotfix('an object that no state holds is imported the same way', async (world) => {
  const { resources } = world.addServices(1);
  await world.engine.scanner.refresh();
  const { imports } = await world.engine.views.imports();
  const { provider, id, whyNoRequest } = imports.find(({ name }) => name.startsWith('site-'));
  const object = { provider, id };
  const { requests } = world.engine;
  const { basis, blocker } = await requests.previewImport({ object });
  expect([whyNoRequest, blocker]).toEqual([undefined, undefined]);
  for (const outcome of ['opened', 'updated'])
    expect(await requests.openImport({ object, basis }, 'ana')).toMatchObject({ outcome, request: { number: 1 } });
  expect(Object.values(world.git.files(world.git.pull(1).branch)).join()).toMatch(/import \{\n {2}to = /);
  expect(world.git.pull(1).description).toContain('-generate-config-out');

  const statusAfter = async (step) => {
    step();
    await world.pass();
    return (await requests.view()).requests[0].status;
  };
  expect(await statusAfter(() => world.git.merge(1))).toBe('merged');
  expect(await statusAfter(() => world.writeState(world.resources(), resources))).toBe('applied');
});
