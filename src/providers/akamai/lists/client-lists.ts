import { z } from 'zod';
import { unique } from '../../../core/collections.ts';
import type { Change } from '../../../core/repair/change.ts';
import { isObject, type JsonObject } from '../../../core/value/json.ts';
import { textAt } from '../../../core/value/value.ts';
import { answersBy } from '../../../http/error-rules.ts';
import { type KindTable, pulumiToken } from '../../kit/kinds.ts';
import { changedFields } from '../../kit/write/versionless/apply-changes.ts';
import { ERROR_RULES } from '../api/errors.ts';
import { activationRow } from './activations.ts';
import { compareClientList, itemKey, markedAsUsers, TABLE, USERS } from './client-items.ts';
import type { ListActivation, ListApi, LiveList, WholeList } from './list-api.ts';

const KINDS: KindTable = {
  'client-list': {
    noun: 'client list',
    types: { akamai_clientlist_list: [pulumiToken('akamai:index', 'ClientlistList')] },
    fields: TABLE,
    isFirst: true,
    fromState: (attributes) => ({ attributes: markedAsUsers(attributes) }),
    notLive: [
      { attributes: ['list_id'], reason: 'It says which list this is.' },
      { attributes: ['version', 'items_count'], reason: 'It follows from the items, which are compared.' },
    ],
    deletion: { severity: 'high', effect: 'Its items are lost, and no rule can block or allow by them.' },
  },
  'client-list-activation': {
    noun: 'client list activation',
    types: { akamai_clientlist_activation: [pulumiToken('akamai:index', 'ClientlistActivation')] },
    ...activationRow({
      list: 'list_id',
      contacts: 'notification_recipients',
      request: ['comments', 'siebel_ticket_id'],
      version: 'version',
    }),
    deletion: { severity: 'high', effect: 'That deactivates the list, so its items no longer block or allow anyone.' },
  },
};

const ANSWERS = answersBy({
  ...ERROR_RULES,
  absent: /\/client-list/,
  forbidden: { who: 'The API client', advice: 'Grant it the API “Client Lists”.' },
});

const LISTS = ['client-list', 'v1', 'lists'];
const BLANK_ITEM = { value: null, key: null, values: null, description: null, tags: null, expirationDate: null };

const Item = z.looseObject({}).refine((item) => itemKey(item) !== '', { path: ['value'] });

const Listed = z.looseObject({
  listId: z.string(),
  name: z.string(),
  type: z.string(),
  version: z.number(),
  itemsCount: z.number().nullish(),
  items: z.array(Item).nullish(),
  deprecated: z.boolean().nullish(),
  readOnly: z.boolean().nullish(),
  updateDate: z.string().optional().catch(undefined),
  productionActivationStatus: z.string().optional().catch(undefined),
  stagingActivationStatus: z.string().optional().catch(undefined),
});
type Listed = z.infer<typeof Listed>;

const hasItems = ({ items, itemsCount }: Listed): boolean => Boolean(items?.length) || !itemsCount;

const Whole = Listed.refine((list) => list.deprecated || hasItems(list), { path: ['items'] });
const Listing = z.object({ content: z.array(Listed) });
const Items = z.object({ content: z.array(Item) });
const Activation = z.object({
  activationId: z.number().optional(),
  activationStatus: z.string(),
  version: z.number().optional(),
});

function listOf(answer: Listed): WholeList {
  const items = (answer.items ?? []).map((item) => ({ ...BLANK_ITEM, ...item }));
  return {
    id: answer.listId,
    name: answer.name,
    version: answer.version,
    updatedAt: answer.updateDate,
    status: { PRODUCTION: answer.productionActivationStatus, STAGING: answer.stagingActivationStatus },
    isReadOnly: answer.readOnly === true,
    values: markedAsUsers({ notes: null, tags: null, ...answer, items }),
  };
}

const isOfItem = ({ path }: Change): boolean => path[0] === 'items';

export const CLIENT_LISTS: ListApi = {
  title: 'Client Lists',
  kind: 'client-list',
  noun: 'client list',
  kinds: KINDS,
  table: TABLE,
  entries: 'items',
  writable: ['name', 'notes', 'tags', 'items'],
  answers: ANSWERS,
  importsActivations: true,
  allowList: [
    'GET /client-list/v1/lists',
    'GET /client-list/v1/lists/*',
    'GET /client-list/v1/lists/*/items',
    'GET /client-list/v1/lists/*/environments/*/status',
    'PUT /client-list/v1/lists/*',
    'POST /client-list/v1/lists/*/items',
    'POST /client-list/v1/lists/*/activations',
  ],

  path: (id) => [...LISTS, id],
  async all(http, withEntries): Promise<LiveList[]> {
    const answer = await http.get(LISTS, withEntries ? { includeItems: 'true' } : {});
    const lists = ANSWERS.bodyOf(answer, Listing, 'list the client lists').content.filter((one) => !one.deprecated);
    const isWhole = (one: Listed): boolean => withEntries && hasItems(one) && one.type !== USERS;
    return lists.map((one) => ({ ...listOf(one), ...(!isWhole(one) && { values: undefined }) }));
  },
  async find(http, id): Promise<WholeList | undefined> {
    const answer = await http.get([...LISTS, id], { includeItems: 'true' });
    const list = ANSWERS.bodyIfFound(answer, Whole, 'read the client list');
    // That is how a deleted one is answered.
    if (!list || list.deprecated) return undefined;
    if (list.type !== USERS) return listOf(list);
    // Only this call gives users' names.
    const { content } = ANSWERS.bodyOf(await http.get([...LISTS, id, 'items']), Items, "read the list's items");
    return listOf(content.length > 0 ? { ...list, items: content } : list);
  },
  async activationOn(http, id, network): Promise<ListActivation> {
    const answer = await http.get([...LISTS, id, 'environments', network, 'status']);
    const { activationStatus: status, ...rest } = ANSWERS.bodyOf(answer, Activation, "read the list's activation");
    return { ...rest, status };
  },

  compare: compareClientList,

  whyBlocked(change, { fields }): string | undefined {
    const isUnwritten = isOfItem(change) && [USERS, 'REQUEST_HEADER_NAME_VALUE'].includes(textAt(fields, 'type') ?? '');
    return isUnwritten ? 'Driftline does not write lists of users or of headers. Run an apply.' : undefined;
  },
  isServed: (change) => isOfItem(change) && !['description', 'tags'].includes(change.path[2] ?? ''),
  versionsEveryEdit: false,
  callFor: (id, change) =>
    isOfItem(change) ? { method: 'POST', path: [...LISTS, id, 'items'] } : { method: 'PUT', path: [...LISTS, id] },
  bodyFor(changes, { values }): JsonObject {
    const { name, notes, tags, items } = { ...values, ...changedFields(TABLE, values, changes) };
    if (!changes.some(isOfItem)) return { name, notes: notes ?? '', tags: tags ?? [] };
    const [before, after] = [byKey(values.items), byKey(items)];
    const touched = unique(changes.map(({ path }) => path[1]));
    const having = (wasThere: boolean, stays: boolean): JsonObject[] =>
      touched
        .filter((key) => before.has(key) === wasThere && after.has(key) === stays)
        .map((key) => payloadOf(after.get(key) ?? before.get(key) ?? {}));
    return { append: having(false, true), update: having(true, true), delete: having(true, false) };
  },
  activationPath: (id) => [...LISTS, id, 'activations'],
  activationBody: (network) => ({ action: 'ACTIVATE', network }),
};

function byKey(items: unknown): Map<unknown, JsonObject> {
  return new Map(
    [items]
      .flat()
      .filter(isObject)
      .map((item) => [itemKey(item), item]),
  );
}

function payloadOf({ value, description, tags, expirationDate }: JsonObject): JsonObject {
  return { value, description: description ?? '', tags: tags ?? [], expirationDate: expirationDate ?? '' };
}
