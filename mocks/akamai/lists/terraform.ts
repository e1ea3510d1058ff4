// What Akamai's provider would record of a list and its activations.

import { type Attributes, identifier, managedResource, type StateResource } from '../../shared/state-document.ts';
import type { Network } from '../model.ts';
import type { ClientListContent, Lists, NetworkListContent } from './lists.ts';

const CONTACTS = ['security@example.com'];

function resource(type: string, name: string, attributes: Attributes): StateResource {
  return managedResource({ provider: 'akamai/akamai', type }, attributes, { name: identifier(name) });
}

/** `written` is for a mode in which the code's list is not the whole of it. */
export function networkListResource(
  lists: Lists<NetworkListContent>,
  id: string,
  written: Attributes = {},
): StateResource {
  const { content, version } = lists.get(id);
  const { name, type, description = '', list, contractId, groupId } = content;
  return resource('akamai_networklist_network_list', name, {
    ...{ id, uniqueid: id, network_list_id: id, sync_point: version, contract_id: contractId, group_id: groupId },
    ...{ name, type, description, mode: 'REPLACE', list: list.map((entry) => entry.toUpperCase()).sort() },
    ...written,
  });
}

export function networkListActivationResource(
  lists: Lists<NetworkListContent>,
  id: string,
  network: Network,
): StateResource {
  const { content, version } = lists.get(id);
  return resource('akamai_networklist_activations', `${content.name} ${network}`, {
    ...{ id: String(lists.latestOn(id, network)?.id), network_list_id: id, network, sync_point: version },
    ...{ status: 'ACTIVE', notes: 'Activation Comments', notification_emails: CONTACTS },
  });
}

export function clientListResource(lists: Lists<ClientListContent>, id: string): StateResource {
  const { content, version } = lists.get(id);
  const { name, type, notes = '', tags, items, contractId, groupId } = content;
  return resource('akamai_clientlist_list', name, {
    ...{ id, list_id: id, version, items_count: items.length, contract_id: contractId, group_id: groupId },
    ...{ name, type, notes, tags },
    items: items.map(
      ({ value = '', username, key = '', values = [], description = '', tags = [], expirationDate }) => ({
        ...{ value: username ?? value, key, values, description, tags, expiration_date: expirationDate ?? '' },
      }),
    ),
  });
}

export function clientListActivationResource(
  lists: Lists<ClientListContent>,
  id: string,
  network: Network,
): StateResource {
  const { content, version } = lists.get(id);
  return resource('akamai_clientlist_activation', `${content.name} ${network}`, {
    ...{ id: String(lists.latestOn(id, network)?.id), list_id: id, network, version, status: 'ACTIVE' },
    ...{ comments: '', siebel_ticket_id: '', notification_recipients: CONTACTS },
  });
}
