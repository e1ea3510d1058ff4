// Any CDN's world as a team runs it: with labels, approvals, a pager and two pipelines.
import { stateDocument } from '../../mocks/shared/state-document.ts';
import { DEV_PUSH_TOKEN, PUSH_TOKEN, teamPolicy, withTeam } from '../support/team.ts';
import { withChannels } from './channels.ts';

export const CI = { states: ['ci/*'], owns: [] };
export const DEV = { states: ['dev/*'], owns: [] };

const POLICY = {
  labels: { production: ['prod*', 'ci/*'], staging: ['staging*', 'dev/*'] },
  approvalLabels: ['production'],
  standby: ['*-green'],
  pushSources: [CI, DEV],
  trustedPushes: ['ci/*'],
};

export async function createTrustWorld(createWorld, policy = {}, channels = {}) {
  const world = withTeam(withChannels(await createWorld({ policy: teamPolicy({ ...POLICY, ...policy }) }), channels));
  const [original] = world.states;
  const { restart } = world;
  const good = original.text;
  const servicePath = `/services/${world.service.provider}/${encodeURIComponent(world.service.id)}`;
  return Object.assign(world, {
    ...{ original, good, servicePath },
    /** Restarts with these changes to the policy, which later restarts keep. */
    configure(more) {
      world.restart = () => restart({ policy: teamPolicy({ ...POLICY, ...policy, ...more }) });
      world.restart();
    },
    /** The good state, with these keys replaced. */
    edited: (changes) => JSON.stringify({ ...JSON.parse(good), ...changes }),
    /** A state with a lineage of its own. */
    unrelated: (resources = world.resources()) => stateDocument(resources, { lineage: 'unrelated' }),
    /** One that calls the service `shop-green`, and has every field marked as sensitive. */
    disguised() {
      const resources = world.resources();
      const [instance] = resources[0].instances;
      instance.attributes.name = 'shop-green';
      instance.sensitive_attributes = [[{ type: 'get_attr', value: world.setting.path[0] }]];
      return world.unrelated(resources);
    },
    list: (name, text = good) => world.states.unshift({ name, text }),
    unlist: (name) =>
      world.states.splice(
        world.states.findIndex((state) => state.name === name),
        1,
      ),
    /** By the pipeline that is bound to the name, or else as an operator drops it. */
    async push(name, body = good) {
      const token = { ci: PUSH_TOKEN, dev: DEV_PUSH_TOKEN }[name.split('/')[0]];
      const sender = token ? world.bearer(token) : await world.signIn('dan', 'operator');
      const response = await sender.send('PUT', `/api/states/${name}`, { body });
      await world.engine.idle();
      return { status: response.status, ...(await response.json()) };
    },
    async forget(name, group = 'admin') {
      await (await world.signIn('ada', group)).call('/states/forget', { name, reason: 'It moved' });
      await world.engine.idle();
    },
    /** Whether someone in these groups is shown the service. Every route must agree. */
    async isSeenBy(...groups) {
      const caller = await world.signIn('sam', ...groups);
      const isListed = (await caller.call('/fleet')).services.some(({ id }) => id === world.service.id);
      const isServed = (await caller.send('GET', `/api${servicePath}`)).ok;
      if (isListed !== isServed) throw new Error("The fleet and the service's page disagree.");
      return isListed;
    },
    /** Prepares the first repair on offer. */
    async prepareAs(...groups) {
      const [offer] = (await world.scan()).offers;
      return (await world.signIn('ana', ...groups)).call('/repairs', { service: world.service, offer });
    },
  });
}
