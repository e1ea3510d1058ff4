import { RECORD } from '../../src/providers/akamai/dns/fields.ts';
import { CLIENT_LISTS as clientLists } from '../../src/providers/akamai/lists/client-lists.ts';
import { NETWORK_LISTS as networkLists } from '../../src/providers/akamai/lists/network-lists.ts';
import { familyWorld } from '../contract/families/suite.ts';
import { DNS, setRecord, WWW, ZONE } from '../providers/akamai/dns.ts';
import { A, B, C, CLIENT_LISTS, NETWORK_LISTS } from '../providers/akamai/lists.ts';
import { conforms, fieldsOf } from './suite.ts';

/** A world whose service is the zone or the list. */
const about = (family, idOf, prepare?) => async () => {
  const world = await familyWorld(family);
  prepare?.(world);
  world.record();
  world.service = { provider: 'akamai', id: idOf(world) };
  return world;
};

conforms({
  name: 'Edge DNS',
  createWorld: about(DNS, () => ZONE),
  fields: fieldsOf('record', RECORD),
  served: ({ dns }) => dns.find(...WWW),
  cases: [
    {
      field: 'record > ttl',
      drift: (world) => setRecord(world, WWW, world.dns.record(...WWW).rdata, 5),
      finds: ['changed ttl'],
    },
    {
      field: 'record > target',
      drift: (world) => setRecord(world, WWW, ['other.example.net.']),
      finds: ['changed target'],
    },
    {
      field: 'record > target',
      name: 'deleted',
      drift: ({ dns }) => dns.deleteRecord(...WWW),
      finds: ['missing akamai_dns_record.www_example_com_cname'],
    },
  ],
});

const edit = (field, content, finds = [`changed ${field}`], more = {}) => ({
  field: `list > ${field}`,
  drift: ({ lists, list }) => lists.change(list, content),
  finds,
  ...more,
});

const OF_BOTH = [
  edit('name', { name: 'renamed' }),
  ...Object.entries({ type: { type: 'GEO' }, contract_id: { contractId: 'C-2' }, group_id: { groupId: 7 } }).map(
    ([field, content]) => edit(field, content, undefined, { unrepairable: /Run an apply/ }),
  ),
];

const withoutBlanks = (object) =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value?.length !== 0 && value));

/** The list, and the entries that each network has of it. */
const servedOf =
  (entriesOf) =>
  ({ lists, list }) => {
    const { content } = lists.get(list);
    const names = ['PRODUCTION', 'STAGING'].map((network) =>
      entriesOf(lists.servedOn(list, network)).map((one) => one.value ?? one),
    );
    return [withoutBlanks({ ...content, list: undefined, items: undefined }), entriesOf(content), names];
  };

conforms({
  name: 'Network lists',
  createWorld: about(NETWORK_LISTS, ({ list }) => list),
  fields: fieldsOf('list', networkLists.table),
  served: servedOf(({ list }) => list.toSorted()),
  cases: [
    ...OF_BOTH,
    edit('description', { description: 'By hand' }),
    edit('list', { list: [A, C] }, [`removed list > ${B}`, `added list > ${C}`]),
  ],
});

const item = (field, values, finds = `changed items > ${A} > ${field}`) =>
  edit(`items > ${field}`, { items: [{ value: A, ...values }, { value: B }] }, [finds]);

const headers = (values) => ({ type: 'REQUEST_HEADER_NAME_VALUE', items: [{ key: 'X-Team', values }] });

conforms({
  name: 'Client lists',
  createWorld: about(CLIENT_LISTS, ({ list }) => list),
  fields: fieldsOf('list', clientLists.table),
  fixed: { 'list > items > value': 'An item is known by it.', 'list > items > key': 'An item is known by it.' },
  served: servedOf(({ items }) => items.map(withoutBlanks).sort((a, b) => a.value?.localeCompare(b.value))),
  cases: [
    ...OF_BOTH,
    edit('notes', { notes: 'By hand' }),
    edit('tags', { tags: ['new'] }, ['added tags > new']),
    edit('items', { items: [{ value: A }, { value: C, tags: ['new'] }] }, [
      `removed items > ${B}`,
      `added items > ${C}`,
    ]),
    item('description', { description: 'By hand' }),
    item('tags', { tags: ['new'] }, `added items > ${A} > tags > new`),
    item('expiration_date', { expirationDate: '2099-01-01T00:00:00.000+00:00' }),
    edit('items > values', headers([]), ['removed items > x-team > values > red'], {
      createWorld: about(
        CLIENT_LISTS,
        ({ list }) => list,
        ({ lists, list }) => lists.change(list, headers(['red'])),
      ),
      unrepairable: /headers/,
    }),
  ],
});
