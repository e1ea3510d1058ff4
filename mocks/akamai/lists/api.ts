import { z } from 'zod';
import type { Call } from '../http/call.ts';
import type { SimulatedApi } from '../http/router.ts';
import { networkInput, parse } from '../input.ts';
import type { Network } from '../model.ts';
import type { ClientListContent, List, Lists, NetworkListContent } from './lists.ts';

const notified = { comments: z.string().optional(), notificationRecipients: z.array(z.string()) };

const networkListInput = z.strictObject({
  name: z.string().min(1),
  type: z.enum(['IP', 'GEO']),
  description: z.string().min(1).optional(),
  list: z.array(z.string()),
  syncPoint: z.int(),
});
const detailsInput = z.strictObject({ name: z.string().min(1), notes: z.string(), tags: z.array(z.string()) });
const items = z.array(
  z.strictObject({ value: z.string(), description: z.string(), tags: z.array(z.string()), expirationDate: z.string() }),
);
const itemsInput = z.strictObject({ append: items, update: items, delete: items });
const clientActivationInput = z.strictObject({ ...notified, action: z.literal('ACTIVATE'), network: networkInput });

const asks = ({ url }: Call, flag: string, byDefault = false): boolean =>
  (url.searchParams.get(flag) ?? String(byDefault)) === 'true';

const networkOf = ({ params }: Call): Network => parse(networkInput, params.network);

function statuses(lists: Pick<Lists<never>, 'statusOn'>, id: string): object {
  return {
    productionActivationStatus: lists.statusOn(id, 'PRODUCTION'),
    stagingActivationStatus: lists.statusOn(id, 'STAGING'),
  };
}

export function networkListsApi(lists: Lists<NetworkListContent>): SimulatedApi {
  function listOf({ params: { id = '' } }: Call): List<NetworkListContent> {
    if (lists.get(id).isDeleted) throw lists.error(404, 'NOT-FOUND', `There is no list ${id}.`);
    return lists.get(id);
  }

  function view({ id, content, version, updateDate }: List<NetworkListContent>, call: Call, isSingle = true): object {
    const { list, contractId, groupId, ...details } = content;
    return {
      ...{ uniqueId: id, syncPoint: version, elementCount: list.length, shared: false, ...details },
      ...(isSingle && { contractId, groupId }),
      ...(asks(call, 'includeElements', isSingle) && list.length > 0 && { list }),
      ...(asks(call, 'extended') && { updateDate, updatedBy: 'dana', ...statuses(lists, id) }),
    };
  }

  function status(call: Call): object {
    const [{ id, version }, network] = [listOf(call), networkOf(call)];
    const latest = lists.latestOn(id, network);
    const activationStatus = lists.statusOn(id, network);
    return { uniqueId: id, activationId: latest?.id, activationStatus, syncPoint: latest?.version ?? version };
  }

  return {
    prefix: '/network-list/v2',
    routes: {
      'GET /network-lists': (call) => ({ networkLists: lists.all().map((list) => view(list, call, false)) }),
      'GET /network-lists/:id': (call) => view(listOf(call), call),
      'PUT /network-lists/:id': (call) => {
        const [list, { syncPoint, description, ...content }] = [listOf(call), parse(networkListInput, call.input)];
        if (syncPoint !== list.version) throw lists.error(409, 'CONFLICT', 'The sync point is not the latest.');
        lists.edit(list.id, { ...content, description });
        return view(list, call);
      },
      'GET /network-lists/:id/sync-points/:version/history': (call) => {
        const list = listOf(call);
        const activated = list.activations.find(({ version }) => String(version) === call.params.version);
        if (!activated) throw lists.error(404, 'NOT-FOUND', 'That sync point was never activated.');
        return view({ ...list, content: activated.content, version: activated.version }, call);
      },
      'GET /network-lists/:id/environments/:network/status': status,
      'POST /network-lists/:id/environments/:network/activate': (call) => {
        parse(z.strictObject(notified), call.input);
        lists.activate(listOf(call).id, networkOf(call), call.store.settings.activationMs);
        return status(call);
      },
    },
  };
}

export function clientListsApi(lists: Lists<ClientListContent>): SimulatedApi {
  const listOf = ({ params: { id = '' } }: Call): List<ClientListContent> => lists.get(id);
  const itemsOf = ({ content }: List<ClientListContent>): ClientListContent['items'] =>
    content.items.map((item) => ({ description: '', tags: [], expirationDate: '', ...item, type: content.type }));

  function view(list: List<ClientListContent>, call: Call, isSingle = true): object {
    const { id, content, version, updateDate, isDeleted } = list;
    const { items, contractId, groupId, ...details } = content;
    return {
      ...{ listId: id, listType: 'CL', version, updateDate, deprecated: isDeleted, itemsCount: items.length },
      ...{ ...details, ...statuses(lists, id) },
      ...(isSingle && { contractId, groupId }),
      ...(asks(call, 'includeItems') && { items: itemsOf(list).map(({ username: _, ...item }) => item) }),
    };
  }

  function status({ id }: List<ClientListContent>, network: Network): object {
    const latest = lists.latestOn(id, network);
    const activationStatus = lists.statusOn(id, network);
    return { listId: id, network, activationId: latest?.id, activationStatus, version: latest?.version };
  }

  return {
    prefix: '/client-list/v1',
    routes: {
      'GET /lists': (call) => ({ content: lists.all().map((list) => view(list, call, false)) }),
      'GET /lists/:id': (call) => view(listOf(call), call),
      'GET /lists/:id/items': (call) => ({ content: itemsOf(listOf(call)) }),
      'PUT /lists/:id': (call) => {
        lists.edit(listOf(call).id, parse(detailsInput, call.input));
        return view(listOf(call), call);
      },
      'POST /lists/:id/items': (call) => {
        const [{ id, content }, sent] = [listOf(call), parse(itemsInput, call.input)];
        const byValue = new Map(content.items.map((item) => [item.value, item]));
        const has = ({ value }: { value: string }): boolean => byValue.has(value);
        if (sent.append.some(has) || ![...sent.update, ...sent.delete].every(has))
          throw lists.error(400, 'INVALID-INPUT-ERROR', 'An item is there already, or is not there.');
        for (const item of [...sent.append, ...sent.update]) byValue.set(item.value, item);
        for (const { value } of sent.delete) byValue.delete(value);
        lists.edit(id, { items: [...byValue.values()] });
        return { appended: sent.append, updated: sent.update, deleted: sent.delete };
      },
      'GET /lists/:id/environments/:network/status': (call) => status(listOf(call), networkOf(call)),
      'POST /lists/:id/activations': (call) => {
        const { network } = parse(clientActivationInput, call.input);
        lists.activate(listOf(call).id, network, call.store.settings.activationMs);
        return status(listOf(call), network);
      },
    },
  };
}
