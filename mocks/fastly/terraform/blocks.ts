import type { Version, VersionObject } from '../model.ts';
import { membersOf } from '../rules/memberships.ts';
import { objectsOf } from '../rules/scope.ts';
import type { Field, Value } from '../schema/fields.ts';
import { fieldsOf, KINDS, type Kind } from '../schema/kinds.ts';
import { blockName, renamesOf, type ServiceType } from './dialects.ts';
import type { Attributes } from './document.ts';

const ZERO: Record<Field['type'], unknown> = { text: '', int: 0, bool: false, list: [], response: [] };

/** Every repeated block of a resource type, the empty ones included. */
export function blocksOf(type: ServiceType, version: Version): Record<string, Attributes[]> {
  const blocks: Record<string, Attributes[]> = {};
  for (const kind of KINDS) {
    const name = blockName(type, kind);
    if (name === null) continue;
    const objects = objectsOf(version, kind);
    const record = (object: VersionObject): Attributes => ({
      ...plainAttributes(type, kind, object),
      ...specialAttributes(version, kind, object),
    });
    blocks[name] = objects.filter(({ values }) => !values.dynamic).map(record);
    // One list at Fastly is two blocks in Terraform.
    if (kind === 'snippet') blocks.dynamicsnippet = objects.filter(({ values }) => values.dynamic).map(record);
  }
  return blocks;
}

function plainAttributes(type: ServiceType, kind: Kind, { values }: VersionObject): Attributes {
  const renames = renamesOf(type, kind);
  const attributes: Attributes = {};
  for (const [key, field] of Object.entries(fieldsOf(kind))) {
    const name = renames[key];
    if (name !== null) attributes[name ?? key] = structuredClone(values[key] ?? ZERO[field.type]);
  }
  if (attributes.gzip_level === 0 && type !== 'fastly_service_v1') attributes.gzip_level = -1;
  return attributes;
}

/** The attributes that are more than a field under another name. */
function specialAttributes(version: Version, kind: Kind, { id, name, values }: VersionObject): Attributes {
  switch (kind) {
    case 'acl':
      return { acl_id: id, force_destroy: false };
    case 'dictionary':
      return { dictionary_id: id, force_destroy: false };
    case 'director':
      return { backends: membersOf(version, name).sort() };
    case 'gzip':
      return {
        extensions: gzipList('extensions', values.extensions),
        content_types: gzipList('content_types', values.content_types),
      };
    case 'rate-limiters':
      return {
        ratelimiter_id: id,
        http_methods: [values.http_methods].flat().join(','),
        client_key: [values.client_key].flat().join(','),
        response: values.response ? [structuredClone(values.response)] : [],
      };
    case 'resource':
      return { link_id: id };
    case 'snippet':
      return values.dynamic ? { snippet_id: id } : {};
    default:
      return {};
  }
}

/** A list that Fastly filled in with its defaults stays empty in state. */
function gzipList(key: string, value: Value | undefined): string[] {
  return !value || value === fieldsOf('gzip')[key]?.fallback ? [] : String(value).split(' ');
}
