// How an integration is read. Fastly never returns the secret keys of its `config`.

import { compareResource } from '../../../core/diff/compare-resource.ts';
import type { ResourceReport } from '../../../core/diff/report.ts';
import type { Mask } from '../../../core/secrets/mask.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { type Resource, Sealed } from '../../../core/value/resource.ts';
import { type Group, group, isGroup, isUnreadable, keysAt, valueAt } from '../../../core/value/value.ts';
import { objectAt } from '../../kit/read/plain.ts';
import { INTEGRATIONS, Integration } from './api.ts';
import { INTEGRATION } from './fields.ts';
import { integrationFindings } from './findings.ts';

const WHOLE = '*';

/** Pulumi always seals `config`. As one sealed item, it leaves the rest to compare. */
export function withConfigApart(attributes: JsonObject): { attributes: JsonObject } {
  const { config } = attributes;
  return { attributes: config instanceof Sealed ? { ...attributes, config: { [WHOLE]: config } } : attributes };
}

function compare(resource: Resource, live: Group, mask: Mask): Partial<ResourceReport> {
  const sealed = valueAt(resource.fields, 'config', WHOLE);
  const returned = isUnreadable(sealed) ? [] : keysAt(live, 'config');
  const narrowed = (side: Group): Group => {
    const items = Object.entries(configOf(side).entries).filter(([key]) => returned.includes(key));
    return group([...Object.entries(side.entries), ['config', group(items)]]);
  };
  const result = compareResource(INTEGRATION, { ...resource, fields: narrowed(resource.fields) }, narrowed(live), mask);
  const unread = isUnreadable(sealed)
    ? [{ path: ['config'], reason: sealed.reason }]
    : keysAt(resource.fields, 'config')
        .filter((key) => !returned.includes(key))
        .map((key) => ({ path: ['config', key], reason: 'Fastly never returns it.' }));
  return { ...result, notCompared: [...result.notCompared, ...unread] };
}

function configOf(side: Group): Group {
  const config = valueAt(side, 'config');
  return isGroup(config) ? config : group([]);
}

export const READ_INTEGRATION = objectAt({
  path: INTEGRATIONS.path,
  listed: INTEGRATIONS.listed,
  schema: Integration,
  values: (integration) => ({ description: '', config: {}, ...integration }),
  findings: integrationFindings,
  compare,
  whyNoRepair: 'Fastly never returns its secrets, so a write could not be checked or undone. Run an apply.',
});
