// Where a plan will make an object that has no id yet, in each provider's words.

import { type JsonObject, own } from '../../../core/value/json.ts';
import { KINDS, type Kind, parseId } from '../ids.ts';

/** azure-native takes the subscription from its provider, so a preview does not show it. */
export const NO_SUBSCRIPTION = '/subscriptions/unknown';

/** The input of azure-native that names each kind. */
function nativeName(kind: Kind): string {
  return kind === 'firewall-policy' ? 'policy_name' : `${kind.replace('-', '_')}_name`;
}

/** The attributes, of any provider, whose expression can refer to a parent of this kind. azurerm's is first. */
export function attributesNaming(parent: Kind): [string, ...string[]] {
  return [`cdn_frontdoor_${parent.replace('-', '_')}_id`, 'parent_id', nativeName(parent)];
}

export function azurermPlace(kind: Kind, attributes: JsonObject): JsonObject {
  const about = KINDS[kind];
  const parent = 'parent' in about ? own(attributes, attributesNaming(about.parent)[0]) : undefined;
  return { planned_name: attributes.name, planned_parent: parent, planned_group: attributes.resource_group_name };
}

export function nativePlace(kind: Kind, attributes: JsonObject): JsonObject {
  const about = KINDS[kind];
  return {
    planned_name: own(attributes, nativeName(kind)),
    planned_parent: 'parent' in about ? nativePath(about.parent, attributes) : undefined,
    planned_group: attributes.resource_group_name,
  };
}

function nativePath(kind: Kind, attributes: JsonObject): string | undefined {
  const about = KINDS[kind];
  const [name, group] = [own(attributes, nativeName(kind)), attributes.resource_group_name];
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
