// How an alert is read and written.

import { isObject, type JsonObject } from '../../../core/value/json.ts';
import { objectAt } from '../../kit/read/plain.ts';
import type { PlainWrite } from '../../kit/write/versionless/plain.ts';
import { forgetThenApply } from '../api/account-list.ts';
import { ALERTS, Alert } from './api.ts';
import { SIGNATURE } from './fields.ts';
import { alertFindings } from './findings.ts';

const NO_DIMENSIONS = { domains: [], origins: [] };

/** No block and an empty one mean the same, so both sides always have it. */
export function withDimensions(attributes: JsonObject): { attributes: JsonObject } {
  const { dimensions } = attributes;
  const isEmpty = Array.isArray(dimensions) ? dimensions[0] == null : dimensions == null;
  return { attributes: isEmpty ? { ...attributes, dimensions: [NO_DIMENSIONS] } : attributes };
}

/** Fastly leaves out what is not set. */
function values(alert: Alert): JsonObject {
  return {
    ...{ description: '', service_id: '', integration_ids: [], ...alert },
    dimensions: { ...NO_DIMENSIONS, ...alert.dimensions },
    evaluation_strategy: { ignore_below: 0, ...alert.evaluation_strategy },
  };
}

function entriesOf(object: unknown, isKept: (name: string, value: unknown) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(isObject(object) ? object : {}).filter((entry) => isKept(...entry)));
}

const WRITE: PlainWrite = {
  method: 'PUT',
  fields: ['name', 'description', 'metric', 'dimensions', 'evaluation_strategy', 'integration_ids'],
  body(changed, live): ReturnType<PlainWrite['body']> {
    const { name, description, metric, dimensions, evaluation_strategy, integration_ids } = { ...live, ...changed };
    const needsSignature = 'description' in changed && String(live.description).endsWith(SIGNATURE);
    return {
      json: {
        name,
        description: needsSignature ? `${description} ${SIGNATURE}`.trim() : (description ?? ''),
        metric,
        dimensions: entriesOf(dimensions, (_, members) => Array.isArray(members) && members.length > 0),
        evaluation_strategy: entriesOf(evaluation_strategy, (key, value) => key !== 'ignore_below' || Boolean(value)),
        integration_ids: integration_ids ?? [],
      },
    };
  },
  consequences: ({ path, to }) =>
    path[0] === 'integration_ids' && to === undefined
      ? { warning: 'Whoever that integration reaches is no longer told when the alert fires.' }
      : {},
};

export const READ_ALERT = objectAt({
  path: ALERTS.path,
  listed: ALERTS.listed,
  schema: Alert,
  values,
  findings: alertFindings,
  write: WRITE,
  whenMissing: forgetThenApply('alert'),
});
