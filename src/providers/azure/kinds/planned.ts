// Where a plan will make an object that has no id yet, in the words of azapi and azure-native.

import { type JsonObject, own } from '../../../core/value/json.ts';
import { KINDS, type Kind, parseId } from '../ids.ts';

/** azure-native takes the subscription from its provider, so a preview does not show it. */
export const NO_SUBSCRIPTION = '/subscriptions/unknown';

/** The input of azure-native that names each kind. */
const NATIVE_NAMES: Readonly<Record<Kind, string>> = {
  profile: 'profile_name',
  'firewall-policy': 'policy_name',
  secret: 'secret_name',
  endpoint: 'endpoint_name',
  'origin-group': 'origin_group_name',
  'custom-domain': 'custom_domain_name',
  'rule-set': 'rule_set_name',
  origin: 'origin_name',
  rule: 'rule_name',
  route: 'route_name',
  'security-policy': 'security_policy_name',
};

/** The attributes of azapi and azure-native whose expression can refer to a parent of this kind. */
export function attributesNaming(parent: Kind): string[] {
  return ['parent_id', NATIVE_NAMES[parent]];
}

export function nativePlace(kind: Kind, attributes: JsonObject): JsonObject {
  const about = KINDS[kind];
  return {
    planned_name: own(attributes, NATIVE_NAMES[kind]),
    planned_parent: 'parent' in about ? nativePath(about.parent, attributes) : undefined,
    planned_group: attributes.resource_group_name,
  };
}

function nativePath(kind: Kind, attributes: JsonObject): string | undefined {
  const about = KINDS[kind];
  const [name, group] = [own(attributes, NATIVE_NAMES[kind]), attributes.resource_group_name];
  if (typeof name !== 'string' || typeof group !== 'string') return undefined;
  const scope =
    'parent' in about
      ? nativePath(about.parent, attributes)
      : `${NO_SUBSCRIPTION}/resourceGroups/${group}/providers/${about.namespace}`;
  return scope && `${scope}/${about.segment}/${name}`;
}

export function azapiPlace({ name, parent_id: parent }: JsonObject): JsonObject {
  const group = typeof parent === 'string' ? parent.split('/')[4] : undefined;
  return { planned_name: name, planned_parent: parent, planned_group: group };
}

/** `Microsoft.Cdn/profiles/afdEndpoints@2024-09-01` is an endpoint. */
export function kindOfArmType(type: unknown): Kind | undefined {
  const [namespace, ...segments] = String(type).replace(/@.*/, '').split('/');
  const path = segments.map((segment) => `/${segment}/any`).join('');
  return parseId(`${NO_SUBSCRIPTION}/resourceGroups/any/providers/${namespace}${path}`)?.kind;
}
