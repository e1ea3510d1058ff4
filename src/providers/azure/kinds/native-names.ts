// azure-native's outputs are the ARM object, which passes through Pulumi's renaming like any other.

import { camelCase } from '../../../core/text/words.ts';
import { type Field, type FieldTable, map, text } from '../../../core/value/fields.ts';
import { type JsonObject, own } from '../../../core/value/json.ts';
import type { BridgedType } from '../../provider.ts';
import { SHAPES } from '../fields/layouts.ts';
import { HERE } from '../fields/places.ts';
import type { Row } from '../fields/rows.ts';
import type { Kind } from '../ids.ts';

export const NATIVE = 'azure-native:';

const NATIVE_KINDS: Readonly<Record<string, Kind>> = {
  'cdn:Profile': 'profile',
  'cdn:AFDEndpoint': 'endpoint',
  'cdn:AFDOriginGroup': 'origin-group',
  'cdn:AFDOrigin': 'origin',
  'cdn:Route': 'route',
  'cdn:AFDCustomDomain': 'custom-domain',
  'cdn:RuleSet': 'rule-set',
  'cdn:Rule': 'rule',
  'cdn:SecurityPolicy': 'security-policy',
  'cdn:Secret': 'secret',
  'frontdoor:Policy': 'firewall-policy',
  'network:Policy': 'firewall-policy',
};

export function nativeToken(kind: Kind): string {
  return NATIVE + Object.keys(NATIVE_KINDS).find((name) => NATIVE_KINDS[name] === kind);
}

export function bridgedNative(token: string): BridgedType | undefined {
  const [, module, name] = /^azure-native:(\w+)(?:\/v\w+)?:(\w+)$/.exec(token) ?? [];
  const kind = own(NATIVE_KINDS, `${module}:${name}`);
  return kind && { type: NATIVE + kind, table: nativeNames(kind) };
}

/** Leads `ignoreChanges` and secret marks from ARM's properties to the fields, and leaves the values untouched. */
function nativeNames(kind: Kind): FieldTable {
  const rows = Object.entries(SHAPES[kind].fields).map(([name, row]): [string, Field] => {
    const options = { pulumi: propertyOf(row) ?? name, notInEveryRelease: true };
    return [name, row.type === 'map' ? map(options) : text(options)];
  });
  return Object.fromEntries(rows);
}

/** Takes the renaming back. */
export function withArmNames(kind: Kind, attributes: JsonObject): JsonObject {
  const names = nativeNames(kind);
  return Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [
      own(names, name)?.pulumi ?? (name.startsWith('__') ? name : camelCase(name)),
      value,
    ]),
  );
}

function propertyOf(row: Row): string | undefined {
  return row.place === HERE && 'fields' in row
    ? Object.values(row.fields).map(propertyOf).find(Boolean)
    : row.place.paths[0]?.split('.')[0];
}
