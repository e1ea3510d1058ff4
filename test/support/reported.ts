// Plans of types that Driftline does not read, in the form that `terraform show -json` gives them.
import { createTeam, DEV_PUSH_TOKEN, PUSH_TOKEN } from './team.ts';

export const GTM = { id: 'example.akadns.net:www', name: 'www', type: 'weighted-round-robin', dynamic_ttl: 60 };

/** Each resource has `state`, and where they differ from that, `live` and `code`. Null is for one that is not there. */
export function planOf(resources, { at = undefined, ...more } = {}) {
  const all = resources.map(({ type = 'akamai_gtm_property', name = 'www', state = GTM, ...sides }) => {
    const { live = state, code = state, sensitive = {}, unknown = {}, isLeftOut, computed = [] } = sides;
    return { id: { mode: 'managed', type, name }, state, live, code, sensitive, unknown, isLeftOut, computed };
  });
  const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);
  const entry = ({ id, sensitive, unknown }, before, after) => {
    const action = !before ? 'create' : !after ? 'delete' : differ(before, after) ? 'update' : 'no-op';
    const marks = { before_sensitive: sensitive, after_sensitive: sensitive, after_unknown: unknown };
    return { ...id, change: { actions: [action], before, after, ...marks } };
  };
  const declared = ({ id, code, computed }) => ({
    address: `${id.type}.${id.name}`,
    expressions: Object.fromEntries(
      Object.keys(code ?? {}).flatMap((key) => (computed.includes(key) ? [] : [[key, {}]])),
    ),
  });
  const reached = all.filter(({ isLeftOut }) => !isLeftOut);
  return JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.9.0',
    timestamp: at && new Date(at).toISOString(),
    planned_values: {},
    prior_state: {
      values: { root_module: { resources: all.flatMap(({ id, live }) => (live ? { ...id, values: live } : [])) } },
    },
    resource_drift: reached.filter((one) => differ(one.state, one.live)).map((one) => entry(one, one.state, one.live)),
    resource_changes: reached.filter(({ live, code }) => live || code).map((one) => entry(one, one.live, one.code)),
    configuration: { root_module: { resources: all.map(declared) } },
    ...more,
  });
}

const LABELS = { production: ['prod*', 'ci/*'], staging: ['dev/*'] };

export async function createPlanWorld({ policy = {}, ...options } = {}) {
  const world = await (await createTeam({ policy: { labels: LABELS, ...policy }, ...options })).settle();
  const view = (name = 'ci/edge') => world.engine.views.service({ provider: 'reported', id: name }, { hours: 240 });
  const send = async (path, body, token = PUSH_TOKEN) => {
    const response = await world.bearer(token).send('PUT', `/api${path}`, { body });
    await world.engine.idle();
    await world.tick();
    return response.json();
  };
  return Object.assign(world, {
    send,
    plan: view,
    /** A minute later, with a plan that was made just now. */
    push(resources, { query = '?refreshed=true', name = 'ci/edge', ...more } = {}) {
      world.clock.advance(60_000);
      const token = name.startsWith('dev/') ? DEV_PUSH_TOKEN : PUSH_TOKEN;
      return send(`/states/${name}${query}`, planOf(resources, { at: world.clock.now(), ...more }), token);
    },
    health: async () => (await view()).verdicts.health,
    outcomes: async () => (await view()).episodes.map(({ outcome = 'open' }) => outcome),
    coverage: async () => (await world.engine.views.fleet()).coverage,
  });
}
