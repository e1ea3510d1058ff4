import { z } from 'zod';
import type { Edit, Keeping } from '../../../core/codegen/keeping.ts';
import { withSide } from '../../../core/codegen/keeping.ts';
import { keepByTable } from '../../../core/codegen/members.ts';
import { compareResource, type ResourceComparison } from '../../../core/diff/compare-resource.ts';
import { type Difference, reversed } from '../../../core/diff/difference.ts';
import { type FieldTable, int, prose, set, text } from '../../../core/value/fields.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { group, isBlank, isSet, keysAt, textAt, valueAt } from '../../../core/value/value.ts';
import { answersBy } from '../../../http/error-rules.ts';
import { type KindTable, pulumiToken } from '../../kit/kinds.ts';
import { changedFields } from '../../kit/write/versionless/apply-changes.ts';
import { ERROR_RULES } from '../api/errors.ts';
import { bareId } from '../ids.ts';
import { activationRow } from './activations.ts';
import type { ListActivation, ListApi, LiveList, WholeList } from './list-api.ts';

const TABLE: FieldTable = {
  name: text(),
  type: text(),
  description: prose(),
  // The provider rewrites their case.
  list: set({ canonical: (entry) => entry.toLowerCase(), severity: 'high' }),
  mode: text({ uncompared: true, isPlanned: true }),
  contract_id: text({ api: 'contractId', canonical: bareId, leftToCdn: isBlank }),
  group_id: int({ api: 'groupId', leftToCdn: isBlank }),
};

const KINDS: KindTable = {
  'network-list': {
    noun: 'network list',
    types: { akamai_networklist_network_list: [pulumiToken('akamai:index', 'NetworkList')] },
    fields: TABLE,
    isFirst: true,
    notLive: [
      { attributes: ['mode'], reason: 'It says whether `list` is all of the entries, some, or those to keep out.' },
      { attributes: ['uniqueid', 'network_list_id'], reason: 'It says which list this is.' },
      { attributes: ['sync_point'], reason: 'It moves with every edit.' },
    ],
    deletion: { severity: 'high', effect: 'Its entries are lost, and no rule can block or allow by them.' },
  },
  'network-list-activation': {
    noun: 'network list activation',
    types: { akamai_networklist_activations: [pulumiToken('akamai:index', 'NetworkListActivations')] },
    ...activationRow({
      list: 'network_list_id',
      contacts: 'notification_emails',
      request: ['notes'],
      version: 'sync_point',
    }),
    deletion: { harmless: 'Akamai cannot deactivate a network list, so it only leaves state.' },
  },
};

const ANSWERS = answersBy({
  ...ERROR_RULES,
  absent: /\/network-list/,
  forbidden: { who: 'The API client', advice: 'Grant it the API “Network Lists”.' },
});

const LISTS = ['network-list', 'v2', 'network-lists'];

const Listed = z.looseObject({
  uniqueId: z.string(),
  name: z.string(),
  type: z.string(),
  syncPoint: z.number(),
  elementCount: z.number().nullish(),
  list: z.array(z.string()).nullish(),
  readOnly: z.boolean().nullish(),
  updateDate: z.string().optional().catch(undefined),
  productionActivationStatus: z.string().optional().catch(undefined),
  stagingActivationStatus: z.string().optional().catch(undefined),
});
type Listed = z.infer<typeof Listed>;

/** An empty list comes without `list`, and so does one whose entries were not given. */
const hasEntries = ({ list, elementCount }: Listed): boolean => Boolean(list?.length) || !elementCount;

const Whole = Listed.refine(hasEntries, { path: ['list'] });
const Listing = z.object({ networkLists: z.array(Listed) });

const Status = z.object({ activationStatus: z.string(), syncPoint: z.number().optional() });
/** The specification has the status at the top, and the SDK's sample one level down. */
const Activation = z.union([
  Status.extend({ activationId: z.number().optional() }),
  z
    .object({ activationId: z.number().optional(), networkList: Status })
    .transform(({ activationId, networkList }) => ({ activationId, ...networkList })),
]);

function listOf(answer: Listed): WholeList {
  return {
    id: answer.uniqueId,
    name: answer.name,
    version: answer.syncPoint,
    updatedAt: answer.updateDate,
    status: { PRODUCTION: answer.productionActivationStatus, STAGING: answer.stagingActivationStatus },
    isReadOnly: answer.readOnly === true,
    values: { description: null, ...answer, list: answer.list ?? [] },
  };
}

export const NETWORK_LISTS: ListApi = {
  title: 'Network Lists',
  kind: 'network-list',
  noun: 'network list',
  kinds: KINDS,
  table: TABLE,
  entries: 'list',
  writable: ['name', 'description', 'list'],
  answers: ANSWERS,
  allowList: [
    'GET /network-list/v2/network-lists',
    'GET /network-list/v2/network-lists/*',
    'GET /network-list/v2/network-lists/*/environments/*/status',
    'GET /network-list/v2/network-lists/*/sync-points/*/history',
    'PUT /network-list/v2/network-lists/*',
    'POST /network-list/v2/network-lists/*/environments/*/activate',
  ],
  keepLive,

  path: (id) => [...LISTS, id],
  async all(http, withEntries): Promise<LiveList[]> {
    const answer = await http.get(LISTS, { extended: 'true', includeElements: String(withEntries) });
    const { networkLists } = ANSWERS.bodyOf(answer, Listing, 'list the network lists');
    return networkLists.map((one) => ({
      ...listOf(one),
      ...(!(withEntries && hasEntries(one)) && { values: undefined }),
    }));
  },
  async find(http, id): Promise<WholeList | undefined> {
    const answer = await http.get([...LISTS, id], { extended: 'true', includeElements: 'true' });
    const list = ANSWERS.bodyIfFound(answer, Whole, 'read the network list');
    return list && listOf(list);
  },
  async activationOn(http, id, network): Promise<ListActivation> {
    const answer = await http.get([...LISTS, id, 'environments', network, 'status']);
    const read = ANSWERS.bodyOf(answer, Activation, "read the list's activation");
    return { activationId: read.activationId, status: read.activationStatus, version: read.syncPoint };
  },
  async valuesAt(http, id, version): Promise<JsonObject> {
    const answer = await http.get([...LISTS, id, 'sync-points', version, 'history']);
    return listOf(ANSWERS.bodyOf(answer, Whole, 'read the list as it was activated')).values;
  },

  compare(resource, values, { mask }): ResourceComparison {
    const live = normalise(TABLE, values, { side: 'live', mask });
    return byMode(resource, compareResource(TABLE, asWholeList(resource), live, mask));
  },
  asWholeList,

  isServed: ({ path }) => path[0] === 'list',
  versionsEveryEdit: true,
  callFor: (id) => ({ method: 'PUT', path: [...LISTS, id] }),
  bodyFor(changes, { values, version }): JsonObject {
    const { name, type, description, list } = { ...values, ...changedFields(TABLE, values, changes) };
    // Akamai refuses the write if the sync point has moved.
    return { name, type, description: description || undefined, list, syncPoint: version };
  },
  activationPath: (id, network) => [...LISTS, id, 'environments', network, 'activate'],
  activationBody: () => ({}),
};

function modeOf({ fields }: Resource): string {
  return textAt(fields, 'mode') || 'REPLACE';
}

function asWholeList(resource: Resource): Resource {
  if (modeOf(resource) !== 'REMOVE') return resource;
  return {
    ...resource,
    fields: group([...Object.entries(resource.fields.entries), ['list', { kind: 'set', members: [] }]]),
  };
}

/** With APPEND and REMOVE, state speaks only of the entries that it names. */
function byMode(resource: Resource, compared: ResourceComparison): ResourceComparison {
  const [mode, named] = [modeOf(resource), valueAt(resource.fields, 'list')];
  if (mode === 'REPLACE') return compared;
  const members = new Set(keysAt(named));
  const isNamed = ({ path: [field, entry = ''] }: Difference): boolean => field !== 'list' || members.has(entry);
  const masked = { path: ['list'], reason: `Its entries are masked, and ${mode} compares them one by one.` };
  const isMasked = compared.differences.some(({ path }) => path.join() === 'list') || (named && !isSet(named));
  return {
    ...compared,
    differences: compared.differences.filter(isNamed),
    notCompared: isMasked
      ? [...compared.notCompared.filter(({ path }) => path[0] !== 'list'), masked]
      : compared.notCompared,
  };
}

/** With REMOVE, an entry is kept by taking it out of the code's list. */
function keepLive(keeping: Keeping): Edit[] {
  if (modeOf(keeping.resource) !== 'REMOVE') return keepByTable(keeping);
  const differences = keeping.differences.map((one): Difference => (one.path[0] === 'list' ? reversed(one) : one));
  return keepByTable({ ...keeping, differences, kept: withSide(keeping.kept, differences, 'live') });
}
