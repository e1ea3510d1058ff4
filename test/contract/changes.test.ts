// An incident has one count and one summary wherever it is told, and its author's own note.
import { describe, expect, test } from 'vitest';
import { incidentSummary } from '../../src/app/features/service/incident-summary.ts';
import { jsonReport } from '../../src/cli/output/json-report.ts';
import { markdownReport } from '../../src/cli/output/markdown-report.ts';
import { textReport } from '../../src/cli/output/text-report.ts';
import { describePlan } from '../../src/cli/repair/wording.ts';
import { serviceKey } from '../../src/core/diff/keys.ts';
import { escapeMarkdown } from '../../src/core/text/markdown.ts';
import { DAY } from '../../src/core/time/clock.ts';
import { NO_POLICY } from '../../src/engine/access/policy.ts';
import { check } from '../../src/engine/scan/check.ts';
import { withHistory } from '../support/history.ts';
import { withChannels } from './channels.ts';
import { CDNS, onEveryCdn } from './contract.ts';

const rowOf = async ({ engine, service }) => (await engine.views.fleet()).services.find(({ id }) => id === service.id);

const checkOnce = ({ options }) => check(options, () => true);

async function incident(createWorld, channels) {
  const world = withChannels(await createWorld(), channels);
  await world.scan();
  world.messages();
  world.damage.make();
  world.origin.set('elsewhere.example.com');
  return { world, view: await world.scan() };
}

onEveryCdn('the row, the page, the alert and check agree', async (createWorld) => {
  const { world, view } = await incident(createWorld, { hasValues: true });
  const { summary, problemCount } = view;
  const finding = view.report.resources
    .flatMap(({ findings }) => findings)
    .find(({ rule }) => rule === world.damage.rule);
  expect(summary).toContain(finding.title);
  expect(summary).toContain(`, and ${problemCount - 1} more problem`);
  expect(problemCount).toBeLessThan(view.episodes.length);

  const [alert] = world.messages();
  const result = await checkOnce(world);
  const checked = JSON.parse(jsonReport(result)).services.find(({ id }) => id === world.service.id);
  for (const told of [await rowOf(world), alert, checked]) expect(told).toMatchObject({ summary, problemCount });
  expect(alert.title).toBe(`${world.name} · ${summary}`);
  expect(textReport(result)).toContain(summary);
  for (const markdown of [markdownReport(result), incidentSummary(view, '')])
    expect(markdown).toContain(escapeMarkdown(summary));
});

onEveryCdn('an alert without values has the same count', async (createWorld) => {
  const { world, view } = await incident(createWorld);
  const [alert] = world.messages();
  expect(alert.problemCount).toBe(view.problemCount);
  expect(JSON.stringify(alert)).not.toContain('elsewhere');
});

onEveryCdn('a hold lowers the count', async (createWorld) => {
  const { world, view } = await incident(createWorld);
  const { id } = view.episodes.find(({ problem }) => problem.live === 'elsewhere.example.com');
  await world.engine.holds.place({ episode: id, reason: 'INC-1', until: world.clock.now() + DAY }, 'ben');
  expect((await rowOf(world)).problemCount).toBe(view.problemCount - 1);
});

const WITH_NOTES = CDNS.filter(({ name }) => ['Fastly', 'Akamai'].includes(name));

describe.each(WITH_NOTES)('a note on $name', ({ name, createWorld }) => {
  async function noted(note) {
    const world = withHistory(await createWorld());
    await world.watch();
    world.clock.advance(60_000);
    world.setWithNote(42, note);
    await world.watch();
    return world;
  }
  const notesIn = async (world) => {
    const { changes, events } = await world.view();
    return {
      changes: changes.flatMap(({ cause }) => cause.note ?? []),
      events: events.flatMap(({ note }) => note ?? []),
    };
  };
  const ONCE = { changes: ['INC-412 shed load'], events: ['INC-412 shed load'] };

  test('is on the change, its event and in check', async () => {
    const world = await noted('INC-412\n shed load');
    expect(await notesIn(world)).toEqual(ONCE);
    expect(textReport(await checkOnce(world))).toContain('wrote on v2: “INC-412 shed load”');
  });

  test('is not the reason of whoever clones its version', async () => {
    const world = await noted('INC-412 shed load');
    world.clock.advance(60_000);
    world.origin.set('elsewhere.example.com');
    await world.watch();
    expect((await world.view()).changes).toHaveLength(2);
    expect(await notesIn(world)).toEqual(ONCE);
    expect(textReport(await checkOnce(world))).not.toContain('INC-412');
  });

  test('outlasts a refresh', async () => {
    const world = await noted('INC-412 shed load');
    world.clock.advance(DAY / 4);
    await world.watch();
    world.writeState(world.resources());
    await world.watch();
    world.origin.set('elsewhere.example.com');
    await world.watch();
    expect(await notesIn(world)).toEqual(ONCE);
  });

  test('is left out where an apply wrote it', async () => {
    const world = withHistory(await createWorld());
    await world.watch();
    world.setWithNote(42, 'Managed by the pipeline');
    world.writeState(world.resources());
    await world.watch();
    expect(JSON.stringify(await world.view())).not.toContain('pipeline');
  });

  test('leaves all that is stored once its attribute is named a secret', async () => {
    const world = await noted('INC-412 shed load');
    const secrets = [{ path: [name === 'Fastly' ? 'version_comment' : 'version_notes'] }];
    await world.restart({ policy: { ...NO_POLICY, secrets } });
    world.origin.set('elsewhere.example.com');
    await world.watch();
    const { store, engine, service } = world;
    const told = [await world.view(), await engine.views.fleet(), await engine.feed.page({ hours: 24, limit: 50 })];
    const scans = await store.observations.latestScans(serviceKey(service), 50);
    expect(JSON.stringify([told, scans]).match(/.{0,60}INC-412/g)).toBeNull();
  });

  test('is masked and bounded', async () => {
    const secret = 'ghp_Zx81Qm4Lp0Tn7Vb3Kc9Rd2Hs6Wf5Yg1JuA0e';
    const world = await noted(`INC-412 Authorization: Bearer ${secret} ${'and so on '.repeat(500)}`);
    const [note] = (await notesIn(world)).changes;
    expect(note).toMatch(/^INC-412 .{250,292}$/);
    expect(JSON.stringify([await world.view(), await checkOnce(world)])).not.toContain(secret);
  });
});

test('check shows the lines in which VCL differs, and keeps a service’s notes apart from its resources', async () => {
  const world = await CDNS[0].createWorld();
  const snippet = (host) => ({
    snippet: [{ name: 'route', type: 'recv', content: `# route\nset req.http.host = "${host}";` }],
  });
  world.account.change('shop', snippet('a'));
  world.writeState();
  world.account.change('shop', snippet('b'));
  const result = await checkOnce(world);

  expect(
    textReport(result)
      .split('\n')
      .slice(1, 9)
      .map((line) => line.trim()),
  ).toEqual([
    'Note: v3 is active, and state recorded v2.',
    'Content of snippet “route” changed',
    'fastly_service_vcl.shop',
    expect.stringMatching(/snippet › route › content: changed$/),
    '@@ line 1',
    '# route',
    '- set req.http.host = "a";',
    '+ set req.http.host = "b";',
  ]);
  expect(markdownReport(result)).toContain('  ```diff\n  @@ line 1\n');

  const [{ id }] = (await world.scan()).report.offers;
  const plan = describePlan(await world.prepare(id), { services: [] });
  expect(plan).toMatch(/- set req.http.host = "b";\n +\+ set req.http.host = "a";/);
  expect(plan.split('# route')).toHaveLength(2);
});
