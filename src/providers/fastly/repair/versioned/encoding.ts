// From normal form to a request's body.

import { StepRefused } from '../../../../core/repair/step.ts';
import type { Field, FieldTable } from '../../../../core/value/fields.ts';
import { isObject, type JsonObject, own } from '../../../../core/value/json.ts';
import { inWrittenOrder, isBlank, isGroup, isSet, type Value } from '../../../../core/value/value.ts';
import type { Method } from '../../../../http/allow-list.ts';
import type { Payload } from '../../../../http/gateway.ts';
import { isLogging } from '../../read/raw-version.ts';
import { IMAGE_SETTINGS, type Part } from './parts.ts';

/** State has 0 for these when they are not set, and Fastly would take a 0 at its word. */
const UNSET_AT_ZERO = new Set(['keepalive_time', 'max_lifetime', 'max_use', 'file_max_bytes', 'max_stale_age']);

/** A value that was masked comes back as text, whatever its type. Null clears the field. */
export function toApi(name: string, field: Field, value: Value): unknown {
  if (field.type === 'block') {
    if (!isGroup(value) || isBlank(value)) return null;
    const known = Object.entries(value.entries).flatMap(([key, inner]) => {
      const innerField = own(field.fields, key);
      return innerField ? [[innerField.api ?? key, toApi(key, innerField, inner)]] : [];
    });
    return Object.fromEntries(known);
  }
  if (isSet(value)) return inWrittenOrder(value);
  if (typeof value === 'object') throw new StepRefused(`The value of ${name} is masked, so it was not written.`);
  if (field.type === 'set') return String(value).split('\n').filter(Boolean);
  if (field.type === 'bool') return String(value) === 'true';
  if (field.type !== 'int') return value;
  return Number(value) === 0 && UNSET_AT_ZERO.has(name) ? null : Number(value);
}

export function payloadOf({ block, fields }: Part, values: JsonObject, method: Method): Payload {
  // Fastly refuses a level beside a codec, even the one that it chose for that codec itself.
  const sent = Object.entries(values).filter(([key]) => key !== 'gzip_level' || !values.compression_codec);
  if (block === IMAGE_SETTINGS) return { json: Object.fromEntries(sent) };
  if (block === 'rate_limiter') return { form: sent.flatMap(([key, value]) => bracketed(key, value)) };
  if (isLogging(block) && method === 'PUT')
    return { json: Object.fromEntries(sent.map(([key, value]) => [key, loggingValue(key, value, fields)])) };
  return { form: Object.fromEntries(sent.map(([key, value]) => [key, formValue(block, key, value)])) };
}

/** Only JSON's null gives a log's placement back to Fastly. Other text is cleared by being empty. */
function loggingValue(key: string, value: unknown, fields: FieldTable): unknown {
  if (key === 'placement') return value || null;
  const [, field] = Object.entries(fields).find(([name, { api = name }]) => api === key) ?? [];
  if (field?.type === 'int') return value === null ? null : Number(value);
  return formValue('', key, value);
}

/** A list goes as `key[]=a&key[]=b`, and an object as `key[part]=a`. */
function bracketed(key: string, value: unknown): [string, string][] {
  if (Array.isArray(value) && value.length > 0) return value.map((member) => [`${key}[]`, String(member)]);
  if (isObject(value)) return Object.entries(value).map(([part, inner]) => [`${key}[${part}]`, String(inner)]);
  return [[key, String(value ?? '')]];
}

/** Fastly's own client spells these flags as words, and all others as digits. */
const SPELT_OUT = new Set(['general.stale_if_error', 'main', 'tcp_keepalive_enable']);

function formValue(block: string, key: string, value: unknown): string {
  if (Array.isArray(value)) return block === 'gzip' ? value.join(' ') : JSON.stringify(value);
  return String(typeof value === 'boolean' && !SPELT_OUT.has(key) ? Number(value) : (value ?? ''));
}

export const BOOKKEEPING = ['created_at', 'updated_at', 'deleted_at', 'service_id', 'version'];

/** What Fastly changes by itself when a field is written. */
export const DERIVED_FIELDS: Readonly<Record<string, readonly string[]>> = {
  address: ['hostname', 'ipv4', 'ipv6'],
  compression_codec: ['gzip_level'],
};

const NOT_WRITABLE = new Set([...BOOKKEEPING, 'id', 'locked', 'href', 'resource_type', 'hostname', 'ipv4', 'ipv6']);

/** What an object has beside the named fields, such as a backend's comment, which no state records. */
export function restOf(raw: JsonObject | undefined, { fields }: Part, named: Iterable<string>): JsonObject {
  const keys = new Set([...named].map((name) => own(fields, name)?.api ?? name));
  const rest = Object.entries(raw ?? {})
    .filter(([key, value]) => !keys.has(key) && !NOT_WRITABLE.has(key) && typeof value !== 'object')
    // Fastly may keep an empty log format or fill it in, so nothing is asked of one.
    .filter(([key, value]) => key !== 'format' || value !== '');
  return Object.fromEntries(rest);
}
