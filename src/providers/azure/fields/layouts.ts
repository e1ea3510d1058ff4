import { own } from '../../../core/value/json.ts';
import type { Kind } from '../ids.ts';
import { CUSTOM_DOMAIN, ENDPOINT, ORIGIN, ORIGIN_GROUP, PROFILE, ROUTE, SECRET } from './delivery.ts';
import { FIREWALL_POLICY, SECURITY_POLICY } from './protection.ts';
import type { Shape, Table } from './rows.ts';
import { BATCH_RULE_SET, RULE_4, RULE_5, RULE_SET } from './rules.ts';

export type Layout = Kind | 'rule-5' | 'batch-rule-set';

export const SHAPES: Readonly<Record<Layout, Shape>> = {
  profile: PROFILE,
  endpoint: ENDPOINT,
  'origin-group': ORIGIN_GROUP,
  origin: ORIGIN,
  route: ROUTE,
  'custom-domain': CUSTOM_DOMAIN,
  'rule-set': RULE_SET,
  'batch-rule-set': BATCH_RULE_SET,
  rule: RULE_4,
  'rule-5': RULE_5,
  secret: SECRET,
  'security-policy': SECURITY_POLICY,
  'firewall-policy': FIREWALL_POLICY,
};

export function isLayout(name: unknown): name is Layout {
  return typeof name === 'string' && Object.hasOwn(SHAPES, name);
}

/** A state does not say which provider release wrote it, but its attribute names do. */
export function layoutOf(kind: Kind, attributes: Readonly<Record<string, unknown>>): Layout {
  if (kind === 'rule' && own(attributes, 'behaviour_on_match') !== undefined) return 'rule-5';
  return kind === 'rule-set' && own(attributes, 'rule') !== undefined ? 'batch-rule-set' : kind;
}

/** Read by hand, or by a place along with its value. */
const BESIDE_TABLES = ['provisioningState', 'deploymentStatus', 'parameters', 'typeName', 'state'];

/** ARM's names for everything that Driftline reads of an object. */
export function armNames(): string[] {
  return [...BESIDE_TABLES, ...Object.values(SHAPES).flatMap(({ fields }) => namesIn(fields))];
}

function namesIn(table: Table): string[] {
  return Object.values(table).flatMap((row) => [
    ...row.place.paths.flatMap((path) => path.split('.')),
    ...('fields' in row ? namesIn(row.fields) : []),
  ]);
}
