// Stores and alerts. A config store's entries are with the dictionaries', in fastly-versionless.test.ts.
import { ALERT } from '../../src/providers/fastly/alerts/fields.ts';
import { ACL_ENTRIES } from '../../src/providers/fastly/stores/entries.ts';
import { familyWorld } from '../contract/families/suite.ts';
import { heldToRecordings } from '../oracles/fastly.ts';
import { ALERTING, ERRORS } from '../providers/fastly/alerts.ts';
import { STORES } from '../providers/fastly/stores.ts';
import { conforms, fieldsOf } from './suite.ts';

const lookingAt = (family, idOf) =>
  heldToRecordings(async () => {
    const world = await familyWorld(family);
    world.service.id = idOf(world);
    return world;
  });

const alertCase = (path, fields, ...finds) => ({
  field: `alert > ${path}`,
  name: finds[0],
  drift: ({ account, alert }) => account.alerts.update(alert, fields),
  finds: finds.length > 0 ? finds : [`changed ${path}`],
});

const strategyCase = (name, value) =>
  alertCase(`evaluation_strategy > ${name}`, { evaluation_strategy: { ...ERRORS.evaluation_strategy, [name]: value } });

conforms({
  name: "Fastly's alerts",
  createWorld: lookingAt(ALERTING, ({ alert }) => alert),
  served: ({ account, alert }) => structuredClone(account.alerts.get(alert)),
  fields: fieldsOf('alert', ALERT),
  fixed: { 'alert > service_id': 'It is set for life.', 'alert > source': 'It is set for life.' },
  cases: [
    alertCase('name', { name: 'muted' }),
    alertCase('description', { description: 'Managed by Terraform' }),
    alertCase('metric', { metric: 'status_4xx_rate' }),
    alertCase('dimensions > domains', { dimensions: {} }, 'removed dimensions > domains > shop.example.com'),
    alertCase(
      'dimensions > origins',
      { dimensions: { ...ERRORS.dimensions, origins: ['east'] } },
      'added dimensions > origins > east',
    ),
    strategyCase('type', 'percent_increase'),
    strategyCase('period', '30m'),
    strategyCase('threshold', 0.95),
    strategyCase('ignore_below', 500),
    {
      field: 'alert > integration_ids',
      createWorld: lookingAt(
        { ...ALERTING, arrange: (world) => ({ ...ALERTING.arrange(world), alert: pagingAlert(world) }) },
        ({ alert }) => alert,
      ),
      drift: ({ account, alert }) => account.alerts.update(alert, { integration_ids: [] }),
      finds: ['removed integration_ids > pager'],
    },
  ],
});

function pagingAlert({ account }) {
  return account.alerts.create({ ...ERRORS, integration_ids: ['pager'] });
}

const entryCase = (kind, prefix, action) => ({
  field: 'acl > entries',
  name: kind,
  drift: ({ account, ids }) => account.stores.putAclEntries(ids.acl, { [prefix]: action }),
  finds: [`${kind} entries > ${prefix}`],
});

const nameCase = (kind, unrepairable?) => ({
  field: `${kind} > name`,
  createWorld: lookingAt(STORES, ({ ids }) => ids[kind]),
  drift: ({ account, ids }) => account.stores.rename(kind, ids[kind], 'renamed'),
  finds: ['changed name'],
  unrepairable,
});

conforms({
  name: "Fastly's stores",
  createWorld: lookingAt(STORES, ({ ids }) => ids.acl),
  served: ({ account: { stores }, ids }) => [stores.aclEntries(ids.acl), stores.name('config', ids.config)],
  fields: [...fieldsOf('acl', ACL_ENTRIES), 'config > name', 'kv > name'],
  cases: [
    entryCase('changed', '192.0.2.0/24', 'ALLOW'),
    entryCase('removed', '192.0.2.0/24', null),
    entryCase('added', '2001:db8::/32', 'ALLOW'),
    nameCase('config'),
    nameCase('kv', /loses what it holds/),
  ],
});
