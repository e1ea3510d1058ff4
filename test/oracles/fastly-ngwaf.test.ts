// Holds the Next-Gen WAF's reads and writes to Fastly's recordings, and to the states that its provider wrote.
import { describe, expect, test } from 'vitest';
import { when } from '../../mocks/fastly/ngwaf/console.ts';
import { wafResource } from '../../mocks/fastly/ngwaf/terraform.ts';
import { shapeOf } from '../../mocks/shared/shapes.ts';
import { NGWAF, wafWorld } from '../providers/fastly/ngwaf.ts';
import { CORPUS, corpusJson } from '../support/files.ts';
import { runToEnd } from '../support/repairs.ts';
import { createWorld } from '../support/world.ts';
import { recordings } from './fastly.ts';
import { observed } from './schema.ts';

const ADDRESS = /\/ngwaf\/v1(?:\/workspaces\/(?<workspace>[^/]+)(?=\/))?\/(?<name>[a-z-]+)(?:\/(?<id>[^/]+))?$/;
const placeOf = ({ url }) => ADDRESS.exec(new URL(url).pathname)?.groups;
const recorded = (method) => recordings().filter((one) => one.method === method && one.status === 200 && placeOf(one));

async function reportsOf(world) {
  await world.engine.scanner.refresh();
  const reports = (await world.store.services.all()).flatMap(({ report }) => report.resources);
  return reports.filter(({ type }) => type.includes('ngwaf'));
}

const troubles = (reports) =>
  reports.flatMap(({ reason, differences, notCompared }) => [reason ?? [], differences, notCompared].flat());

describe.skipIf(!CORPUS)("the Next-Gen WAF's recordings", () => {
  test('every recorded object is read, and matches the state that the provider makes of it', async () => {
    const objects = [...recorded('GET'), ...recorded('PATCH')].flatMap((one) =>
      (one.body.data ?? [one.body]).map((body) => ({ ...placeOf(one), body })),
    );
    // Several are one object at different times.
    const bodies = objects.map(({ body }, index) => ({ ...body, id: `object-${index}` }));
    const world = await createWorld();
    world.writeState(
      objects.map(({ name, workspace }, index) => {
        const body = bodies[index];
        return wafResource({ show: () => body }, { name, workspace, id: body.id }, { name: `it_${index}` });
      }),
    );
    const fetch = async (request) => {
      const place = placeOf(request);
      const data = bodies.filter((_, at) => ['name', 'workspace'].every((key) => objects[at][key] === place?.[key]));
      return place ? Response.json({ data, meta: { total: data.length } }) : world.fastly.fetch(request);
    };
    world.restart({ transport: { fetch, clock: world.clock, timeoutMs: 5000 } });
    const reports = await reportsOf(world);
    expect(new Set(reports.map(({ type }) => type))).toEqual(new Set(Object.keys(NGWAF.types)));
    // The provider has no attribute for the signal that a rate limit counts by.
    const paths = new Set(troubles(reports).map((trouble) => trouble.path?.join(' ') ?? trouble));
    expect([...paths]).toEqual(['rate_limit client_identifiers signal_payload signal']);
    expect(reports.flatMap(({ differences }) => differences)).toEqual([]);
  });

  test('the simulator answers, and repairs send, only what Fastly has been seen to', async () => {
    const world = await wafWorld();
    const [misfits, written] = [new Set(), new Set()];
    const compare = (exchange, what, own, theirs) => {
      const { name } = placeOf(exchange);
      const seen = theirs.filter((one) => placeOf(one).name === name).map((one) => shapeOf(one.sample));
      for (const [path, types] of shapeOf(own))
        if (![...types].every((type) => seen.some((shape) => shape.get(path)?.has(type))))
          misfits.add(`${name} ${what} ${path}`);
    };
    const answers = [...recorded('GET'), ...recorded('PATCH')].flatMap((one) =>
      (one.body.data ?? [one.body]).map((sample) => ({ ...one, sample })),
    );
    const requests = recorded('PATCH').map((one) => ({ ...one, sample: JSON.parse(one.requestBody) }));
    // Not every integration has a recorded change. Those that do send the `config` that they answer with.
    const configs = answers.map((one) => ({ ...one, sample: { config: one.sample.config } }));
    const fetch = observed(world.fastly.fetch, (exchange) => {
      if (!placeOf(exchange)?.id) return;
      compare(exchange, 'answers', exchange.answer.body, answers);
      if (exchange.method !== 'PATCH') return;
      written.add(placeOf(exchange).name);
      const { body } = exchange.request;
      compare(exchange, 'sends', typeof body === 'string' ? JSON.parse(body) : body, [...requests, ...configs]);
    });
    world.restart({ transport: { fetch, clock: world.clock, timeoutMs: 5000 } });
    const { waf } = world.account;
    for (const [type, { edit }] of Object.entries(NGWAF.types)) if (!type.includes('account')) edit.make(world);
    waf.change(world.waf.workspace, { attack_signal_thresholds: { one_minute: 5, immediate: true } });
    waf.change(world.waf.workspace_rule, { conditions: [when('ip', '192.0.2.1')], actions: [{ type: 'allow' }] });
    expect((await runToEnd(world, await world.tick())).status).toBe('succeeded');
    expect(written.size).toBe(8);
    expect([...misfits]).toEqual([]);
  });

  test.each(['console-edits', 'failed-apply', 'compute-log-deleted'])(
    "the provider's own state in %s matches what its code asks for",
    async (folder) => {
      const state = corpusJson(`fastly/real-provider/estate/${folder}/terraform.tfstate`);
      const resources = state.resources.filter(({ type }) => type.includes('ngwaf'));
      const [workspace, list, rule] = resources.map(({ instances }) => instances[0].attributes);
      const world = await createWorld();
      const { waf } = world.account;
      const attack_signal_thresholds = { one_minute: 100, ten_minutes: 500, one_hour: 1000, immediate: true };
      waf.createWorkspace('prod', { attack_signal_thresholds }, workspace.id);
      list.id = waf.create('lists', workspace.id, {
        name: 'bad',
        description: 'bad',
        type: 'ip',
        entries: ['192.0.2.1'],
      }).id;
      rule.id = waf.create('rules', workspace.id, {
        ...{ type: 'request', description: 'Block login', enabled: true },
        ...{ actions: [{ type: 'block' }], conditions: [when('path', '/admin')] },
      }).id;
      world.writeState(resources);
      const reports = await reportsOf(world);
      expect([reports.map(({ status }) => status), troubles(reports)]).toEqual([Array(3).fill('in-sync'), []]);
    },
  );
});
