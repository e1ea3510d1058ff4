import { familyWorld } from '../contract/families/suite.ts';
import { DNS, setRecord, WWW, ZONE } from '../providers/akamai/dns.ts';
import { A, B, CLIENT_LISTS, D, LIST_KINDS, NETWORK_LISTS } from '../providers/akamai/lists.ts';
import { AKAMAI } from './cdns/akamai.ts';
import { survivesEveryFault } from './harness/runs.ts';
import { type Cdn, flatten, type Scenario } from './harness/scenario.ts';

const { cdn: akamai } = AKAMAI.rules;

/** `drift` answers with the id of what is to be repaired. */
const after = (family, drift) => async () => {
  const world = await familyWorld(family, { settings: { activationMs: 4000 } });
  const service = { provider: 'akamai', id: drift(world) };
  return Object.assign(world, { prepare: (offer) => world.engine.repairs.prepare({ service, offer }, 'ana') });
};

const RECORD: Scenario = {
  name: 'Make a DNS record again',
  cdn: {
    ...akamai,
    served: ({ dns }) => flatten(dns.find(...WWW)),
    activations: () => [],
    rival: (world) => setRecord(world, WWW, ['hotfix.example.net.']),
  },
  createWorld: after(DNS, ({ dns }) => dns.deleteRecord(...WWW) ?? ZONE),
  offer: 'restore',
  isDone: ({ dns }) => dns.find(...WWW) !== undefined,
};

function restoring(name: keyof typeof LIST_KINDS, family): Scenario {
  const { holding, entriesOf } = LIST_KINDS[name];
  const flat = (content) => Object.fromEntries(entriesOf(content).map((entry) => [entry, true]));
  const cdn: Cdn = {
    ...akamai,
    served: ({ lists, list }) => flat(lists.servedOn(list, 'PRODUCTION')),
    activations: ({ lists, list }) =>
      lists.get(list).activations.map(({ content, network }) => ({
        content: flat(content),
        isStaging: network === 'STAGING',
        isOfLatest: true,
      })),
    rival: ({ lists, list }) => lists.change(list, holding([...entriesOf(lists.get(list).content), D])),
  };
  return {
    name: `Restore a ${name}`,
    cdn,
    createWorld: after(family, ({ lists, list }) => lists.change(list, holding([A])) ?? list),
    offer: 'restore',
    isDone: (world) => B in cdn.served(world),
  };
}

survivesEveryFault([RECORD, restoring('network list', NETWORK_LISTS), restoring('client list', CLIENT_LISTS)]);
