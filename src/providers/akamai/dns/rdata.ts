// A record's data in one spelling, whether it comes from the API's `rdata` or from a state's several attributes.

import { unique } from '../../../core/collections.ts';
import { type JsonObject, own } from '../../../core/value/json.ts';
import { Sealed } from '../../../core/value/resource.ts';
import { plainName } from './api.ts';
import { canonicalText, inQuotes, stringsIn } from './txt.ts';

type Spelling = (part: string) => string;

const asIs: Spelling = (part) => part;
const name: Spelling = (part) => `${plainName(part)}.`;
const upper: Spelling = (part) => part.toUpperCase();
const lower: Spelling = (part) => part.toLowerCase();
const base64: Spelling = (part) => part.replaceAll(' ', '');
const hex: Spelling = (part) => upper(base64(part));
const words: Spelling = (part) => upper(part).split(' ').sort().join(' ');
const parameters: Spelling = (part) =>
  wordsIn(part)
    .map((one) => one.replace(/="([^\s"\\;()]*)"$/, '=$1'))
    .sort()
    .join(' ');
const quoted: Spelling = (part) => {
  const [only, ...more] = part.startsWith('"') ? (stringsIn(part) ?? []) : [];
  return only !== undefined && more.length === 0 ? inQuotes(only) : `"${part}"`;
};

/** Certificate types by their numbers, of RFC 4398. */
const CERTIFICATES = ['0', 'PKIX', 'SPKI', 'PGP', 'IPKIX', 'ISPKI', 'IPGP', 'ACPKIX', 'IACPKIX'];
const certificateType: Spelling = (part) => CERTIFICATES[Number(part)] ?? upper(part);

const SERVICE_BINDING = { svc_priority: asIs, target_name: name, svc_params: parameters };
const HASHING = { algorithm: asIs, flags: asIs, iterations: asIs, salt: upper };

/** The types whose data the provider keeps in attributes, in their order. The last takes the rest of the data. */
const PARTS: Readonly<Record<string, Readonly<Record<string, Spelling>>>> = {
  AFSDB: { subtype: asIs, target: name },
  MX: { priority: asIs, target: name },
  SRV: { priority: asIs, weight: asIs, port: asIs, target: name },
  AKAMAITLC: { answer_type: upper, dns_name: plainName },
  CERT: { type_mnemonic: certificateType, keytag: asIs, algorithm: asIs, certificate: base64 },
  DNSKEY: { flags: asIs, protocol: asIs, algorithm: asIs, key: base64 },
  DS: { keytag: asIs, algorithm: asIs, digest_type: asIs, digest: hex },
  HINFO: { hardware: quoted, software: quoted },
  HTTPS: SERVICE_BINDING,
  NAPTR: { order: asIs, preference: asIs, flagsnaptr: quoted, service: quoted, regexp: quoted, replacement: name },
  NSEC3: { ...HASHING, next_hashed_owner_name: upper, type_bitmaps: words },
  NSEC3PARAM: HASHING,
  RP: { mailbox: name, txt: name },
  RRSIG: {
    ...{ type_covered: upper, algorithm: asIs, labels: asIs, original_ttl: asIs, expiration: asIs, inception: asIs },
    ...{ keytag: asIs, signer: name, signature: base64 },
  },
  SOA: { name_server: name, email_address: name, refresh: asIs, retry: asIs, expiry: asIs, nxdomain_ttl: asIs },
  SSHFP: { algorithm: asIs, fingerprint_type: asIs, fingerprint: hex },
  SVCB: SERVICE_BINDING,
  TLSA: { usage: asIs, selector: asIs, match_type: asIs, certificate: hex },
};

/** The types whose `target` is their data. */
const WHOLE: Readonly<Record<string, Spelling>> = {
  AAAA: (address) => (URL.canParse(`http://[${address}]`) ? new URL(`http://[${address}]`).host.slice(1, -1) : address),
  // Akamai refuses a final dot here.
  AKAMAICDN: plainName,
  CAA: (data) => spelled({ flags: asIs, tag: lower, value: quoted }, data),
  CNAME: name,
  LOC: (data) => data.replace(/-?\d+(\.\d+)?/g, (number) => String(Number(number))),
  NS: name,
  PTR: name,
  SPF: canonicalText,
  TXT: canonicalText,
};

/** Every attribute that holds a part of some type's data. */
export const PART_NAMES = unique([
  ...Object.values(PARTS).flatMap((parts) => Object.keys(parts)),
  'priority_increment',
  'type_value',
])
  .filter((part) => part !== 'target')
  .sort();

function wordsIn(data: string): string[] {
  return data.match(/(?:"(?:[^"\\]|\\.)*"|\S)+/g) ?? [];
}

function split(data: string, count: number): string[] {
  const all = wordsIn(data);
  return all.length > count ? [...all.slice(0, count - 1), all.slice(count - 1).join(' ')] : all;
}

function spelled(parts: Readonly<Record<string, Spelling>>, data: string): string {
  const spellings = Object.values(parts);
  return split(data, spellings.length)
    .map((part, index) => spellings[index]?.(part))
    .join(' ');
}

/** A record is one value, with a line for each of its answers, so that a new target is one change and never half of one. */
function joined(type: string, rdata: readonly string[]): string {
  const parts = own(PARTS, type);
  const spell = own(WHOLE, type) ?? (parts ? (data: string) => spelled(parts, data) : asIs);
  return unique(rdata.map(spell)).sort().join('\n');
}

/** Each line can be written back, but for an SOA's, which lacks the serial that every edit of its zone moves. */
export function liveTarget(type: string, rdata: readonly string[]): string {
  return joined(type, type === 'SOA' ? rdata.map((data) => wordsIn(data).toSpliced(2, 1).join(' ')) : rdata);
}

/** Whatever cannot be read, or is not known until an apply, makes all of it so. */
export function stateTarget(type: string, attributes: JsonObject): unknown {
  const parts = own(PARTS, type);
  const names = Object.keys(parts ?? { target: asIs });
  const sealed = names.flatMap((part) => attributes[part]).find((value) => value instanceof Sealed);
  if (sealed) return sealed;
  const targets = [attributes.target ?? []].flat();
  if (targets.some((target) => typeof target === 'object')) return attributes.target;
  if (!parts) return joined(type, targets.map(String));

  const values: JsonObject = { ...attributes, type_mnemonic: attributes.type_mnemonic || attributes.type_value };
  const partOf = (part: string, spell: Spelling): string => spell(String(values[part] ?? (spell === asIs ? 0 : '')));
  const fixed = Object.entries(parts).flatMap(([part, spell]) => (part === 'target' ? [] : partOf(part, spell)));
  if (!parts.target) return joined(type, [fixed.join(' ')]);
  const before = (index: number): string =>
    type === 'MX' ? String(Number(fixed[0]) + index * (Number(attributes.priority_increment) || 0)) : fixed.join(' ');
  const rdata = targets.map(String).map((one, index) => (wordsIn(one).length > 1 ? one : `${before(index)} ${one}`));
  return joined(type, rdata);
}

/** The attributes that give a record this data. Undefined where one resource cannot hold it. */
export function attributesFor(type: string, lines: readonly string[]): Map<string, string | string[]> | undefined {
  const names = Object.keys(own(PARTS, type) ?? {});
  if (names.length === 0 || type === 'MX' || type === 'SRV') return new Map([['target', [...lines]]]);
  const rows = lines.map((line) => split(line, names.length));
  const columns = names.map((part, index) => [part, unique(rows.map((row) => row[index] ?? ''))] as const);
  if (columns.some(([part, values]) => part !== 'target' && values.length !== 1)) return undefined;
  return new Map(columns.map(([part, values]) => [part, part === 'target' ? values : (values[0] ?? '')]));
}
