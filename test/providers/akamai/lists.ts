import {
  clientListActivationResource,
  clientListResource,
  networkListActivationResource,
  networkListResource,
} from '../../../mocks/akamai/lists/terraform.ts';
import { akamai } from '../../contract/cdns/akamai.ts';
import type { FamilyCases } from '../../contract/families/suite.ts';

export const [A, B, C, D] = ['192.0.2.1', '192.0.2.2', '198.51.100.0/24', '203.0.113.9'];

const BY_STATUS = { none: 'Its status is a finding.' };

/** Both kinds of list, behind one way to make, edit and see their entries. */
export const LIST_KINDS = {
  'network list': {
    simulated: 'networkLists',
    field: 'list',
    holding: (entries) => ({ list: entries }),
    entriesOf: (content) => content?.list.toSorted(),
    resource: networkListResource,
    activation: networkListActivationResource,
    calls: /^\/network-list\//,
  },
  'client list': {
    simulated: 'clientLists',
    field: 'items',
    holding: (entries) => ({ items: entries.map((value) => ({ value })) }),
    entriesOf: (content) => content?.items.map(({ value }) => value).sort(),
    resource: clientListResource,
    activation: clientListActivationResource,
    calls: /^\/client-list\//,
  },
};

function shared(kind) {
  return {
    cdn: akamai,
    calls: kind.calls,
    arrange({ akamai }) {
      const lists = akamai[kind.simulated];
      return { lists, list: lists.create({ name: 'blocked', ...kind.holding([A, B]) }) };
    },
    resources: ({ lists, list }) => [
      kind.resource(lists, list),
      ...['PRODUCTION', 'STAGING'].map((network) => kind.activation(lists, list, network)),
    ],
  };
}

function listCase(kind, destroying) {
  return {
    edit: { make: ({ lists, list }) => lists.change(list, kind.holding([A])), finds: `removed ${kind.field} > ${B}` },
    remove: ({ lists, list }) => lists.delete(list),
    stranger({ lists }) {
      lists.create({ name: "Akamai's own", readOnly: true });
      return lists.create({ name: 'other' });
    },
    destroying,
  };
}

export const NETWORK_LISTS: FamilyCases = {
  ...shared(LIST_KINDS['network list']),
  grant: /Network Lists/,
  types: {
    akamai_networklist_network_list: listCase(LIST_KINDS['network list'], 'akamai/network-list-destroyed'),
    akamai_networklist_activations: {
      edit: BY_STATUS,
      remove: BY_STATUS,
      stranger: { none: 'The provider cannot import one.' },
      destroying: null,
    },
  },
};

export const CLIENT_LISTS: FamilyCases = {
  ...shared(LIST_KINDS['client list']),
  grant: /Client Lists/,
  types: {
    akamai_clientlist_list: listCase(LIST_KINDS['client list'], 'akamai/client-list-destroyed'),
    akamai_clientlist_activation: {
      edit: BY_STATUS,
      remove: BY_STATUS,
      stranger(world) {
        world.writeState(world.recorded.slice(0, -1));
        return `${world.list}:STAGING`;
      },
      destroying: 'akamai/client-list-activation-destroyed',
    },
  },
};
