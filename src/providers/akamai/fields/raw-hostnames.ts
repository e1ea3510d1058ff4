// A version's hostnames as the API gives and takes them.
import type { Field } from '../../../core/value/fields.ts';
import { isObject, type JsonObject } from '../../../core/value/json.ts';
import { isBlank, isSet, textAt, type Value, valueAt } from '../../../core/value/value.ts';
import type { Hostname } from '../api/schemas.ts';
import { CCM_SETTINGS } from './tables.ts';

const BLOCKS = Object.entries(CCM_SETTINGS).map(([name, block]) => ({ name, key: apiName(name, block), ...block }));

/** Akamai works these out, and takes none of them. */
export const READ_ONLY = ['certStatus', 'ccmCertStatus', 'domainOwnershipVerification'];
const LINKS = ['rsaCertLink', 'ecdsaCertLink', 'caSetLink'];

export function apiName(name: string, field: Field | undefined): string {
  return field?.api ?? name;
}

/** The API leaves out a setting that is off, which must not read as one that it does not report. */
export function withEverySetting(hostname: Hostname): JsonObject {
  const blocks = BLOCKS.map(({ key, fields }) => {
    const block = hostname[key] ?? {};
    if (!isObject(block)) return [key, block];
    const settings = Object.entries(fields).map(([name, field]) => apiName(name, field));
    const isOff = settings.every((setting) => isUnset(block[setting]));
    return [key, isOff ? null : Object.fromEntries(settings.map((setting) => [setting, block[setting] ?? null]))];
  });
  return { ...hostname, ...Object.fromEntries(blocks) };
}

export function isUnset(raw: unknown): boolean {
  return typeof raw === 'object' && raw !== null ? Object.values(raw).every(isUnset) : !raw;
}

/** Everything else is sent back, known or not. */
export function writable(hostname: Hostname): Hostname {
  const entries = Object.entries(without(READ_ONLY, hostname)).map(([key, value]) => [
    key,
    isObject(value) ? without(LINKS, value) : value,
  ]);
  return { ...Object.fromEntries(entries), cnameFrom: hostname.cnameFrom };
}

function without(keys: readonly string[], raw: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(raw).filter(([key, value]) => value != null && !keys.includes(key)));
}

/** One in normal form, as the API takes it. */
export function writeHostname(name: string, hostname: Value | undefined): Hostname {
  const blocks = BLOCKS.flatMap(({ name: block, key, fields }) => {
    const settings = Object.entries(fields).flatMap(([setting, field]) => {
      const value = valueAt(hostname, block, setting) ?? '';
      return isBlank(value) ? [] : [[apiName(setting, field), isSet(value) ? value.members : value]];
    });
    return settings.length > 0 ? [[key, Object.fromEntries(settings)]] : [];
  });
  return {
    cnameType: 'EDGE_HOSTNAME',
    cnameFrom: name,
    cnameTo: textAt(hostname, 'cname_to'),
    certProvisioningType: textAt(hostname, 'cert_provisioning_type'),
    ...Object.fromEntries(blocks),
  };
}
