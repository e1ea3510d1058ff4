import type { Mark } from '../../../core/secrets/mask.ts';
import { set, text } from '../../../core/value/fields.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import { type KindTable, pulumiToken } from '../../kit/kinds.ts';
import type { Recognised } from '../../provider.ts';
import { plainName, recordAt, recordId } from './api.ts';
import { RECORD, ZONE } from './fields.ts';
import { PART_NAMES, stateTarget } from './rdata.ts';
import { isUnquoted } from './txt.ts';

const pulumi = (name: string): string[] => [pulumiToken('akamai:index', name), pulumiToken('akamai:edgedns', name)];

/** Mail and text at a service's hostname have no bearing on the service. */
const LEADING_TO_A_HOST = ['A', 'AAAA', 'CNAME', 'AKAMAICDN', 'AKAMAITLC', 'HTTPS'];

export const KINDS: KindTable = {
  'dns-zone': {
    noun: 'DNS zone',
    types: { akamai_dns_zone: pulumi('DnsZone') },
    fields: ZONE,
    // Its id in state changes with every version.
    id: (attribute) => plainName(attribute('zone')),
    isFirst: true,
    serves: () => ({}),
    notLive: [
      { attributes: ['zone'], reason: 'It says which zone this is.' },
      { attributes: ['group'], reason: 'It is sent once, to make the zone. The API does not give it back.' },
      { attributes: ['version_id', 'alias_count'], reason: 'It moves with the records and with other zones.' },
      { attributes: ['activation_state'], reason: 'A zone that is not served is a finding, whatever state says.' },
    ],
    deletion: { severity: 'critical', effect: 'Every name in it stops resolving, and its records are lost.' },
  },
  'dns-record': {
    noun: 'DNS record',
    types: { akamai_dns_record: pulumi('DnsRecord') },
    fields: RECORD,
    pulumiFields: { ...RECORD, ...Object.fromEntries(PART_NAMES.map((name) => [name, text()])), target: set() },
    id(attribute): string {
      const parts = [attribute('zone'), attribute('name'), attribute('recordtype')] as const;
      return parts.every(Boolean) ? recordId(...parts) : '';
    },
    service: ({ id }) => recordAt(id).zone,
    serves: ({ id }) => (LEADING_TO_A_HOST.includes(recordAt(id).type) ? { dnsNames: [recordAt(id).name] } : {}),
    fromState: withWholeTarget,
    notLive: [
      { attributes: ['zone', 'name', 'recordtype'], reason: 'It says which record this is.' },
      { attributes: PART_NAMES, reason: "It is a part of the record's data, which is compared whole as `target`." },
      { attributes: ['record_sha', 'serial'], reason: 'It moves with every edit.' },
    ],
    deletion: { severity: 'high', effect: 'The name stops resolving for that type once caches have let it go.' },
  },
};

function withWholeTarget(attributes: JsonObject, marks: readonly Mark[]): Partial<Recognised> {
  const type = String(attributes.recordtype).toUpperCase();
  const is_unquoted =
    type === 'TXT' && [attributes.target].flat().some((one) => typeof one === 'string' && isUnquoted(one));
  const isOfData = ([name]: Mark): boolean => name === 'target' || PART_NAMES.includes(String(name));
  return {
    attributes: { ...attributes, target: stateTarget(type, attributes), is_unquoted },
    marks: marks.map((mark) => (isOfData(mark) ? ['target'] : mark)),
  };
}
