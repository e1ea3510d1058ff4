// Alerts, and the integrations through which they reach people.

import { keysAt, textAt } from '../../../core/value/value.ts';
import type { Family } from '../../kit/family.ts';
import { pulumiToken } from '../../kit/kinds.ts';
import { inventoryOf } from '../api/account-list.ts';
import { READ_ALERT, withDimensions } from './alert.ts';
import { ALERTS, ALLOW_LIST, ANSWERS, INTEGRATIONS } from './api.ts';
import { ALERT, INTEGRATION } from './fields.ts';
import { HAZARDS } from './hazards.ts';
import { READ_INTEGRATION, withConfigApart } from './integration.ts';

export const ALERTING: Family = {
  title: 'Alerts',
  kinds: {
    alert: {
      noun: 'alert',
      types: { fastly_alert: [pulumiToken('fastly:index', 'Alert')] },
      fields: ALERT,
      fromState: withDimensions,
      plain: READ_ALERT,
      serves: ({ fields }) => ({ services: [textAt(fields, 'service_id') || []].flat() }),
      reliesOn: ({ fields }) => keysAt(fields, 'integration_ids'),
      deletion: { severity: 'medium', effect: 'Nobody is told any more when what it watches goes wrong.' },
    },
    integration: {
      noun: 'integration',
      types: { fastly_integration: [pulumiToken('fastly:index', 'Integration')] },
      fields: INTEGRATION,
      fromState: withConfigApart,
      plain: READ_INTEGRATION,
      deletion: { severity: 'medium', effect: 'The alerts that use it no longer reach whoever is behind it.' },
    },
  },
  endpoint: {
    allowList: ALLOW_LIST,
    rates: { read: { perMinute: 120, burst: 60 }, write: { perMinute: 1, burst: 20 } },
  },
  answers: ANSWERS,
  list: inventoryOf({ alert: ALERTS, integration: INTEGRATIONS }),
  hazards: HAZARDS,
};
