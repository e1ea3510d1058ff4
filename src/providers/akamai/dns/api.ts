// The calls to Edge DNS, and what their answers must hold.

import { z } from 'zod';
import type { AllowedCall, Segments } from '../../../http/allow-list.ts';
import { answersBy } from '../../../http/error-rules.ts';
import type { Reader } from '../../../http/gateway.ts';
import { ERROR_RULES } from '../api/errors.ts';

export const ALLOW_LIST: readonly AllowedCall[] = [
  'GET /config-dns/v2/zones',
  'GET /config-dns/v2/zones/*',
  'GET /config-dns/v2/zones/*/recordsets',
  'GET /config-dns/v2/zones/*/names/*/types/*',
  'POST /config-dns/v2/zones/*/names/*/types/*',
  'PUT /config-dns/v2/zones/*/names/*/types/*',
  'DELETE /config-dns/v2/zones/*/names/*/types/*',
];

export const ANSWERS = answersBy({
  ...ERROR_RULES,
  absent: /authoritative-dns\/not-?found$/i,
  forbidden: { who: 'The API client', advice: 'Grant it the API “DNS—Zone Record Management” (Edge DNS).' },
});

const ZONES = ['config-dns', 'v2', 'zones'];
const UNPAGED = { showAll: 'true' };

const Zone = z.looseObject({
  zone: z.string(),
  type: z.string().toUpperCase(),
  versionId: z.string().nullish(),
  activationState: z.string(),
});
export type Zone = z.infer<typeof Zone>;

const RecordSet = z.object({ name: z.string(), type: z.string(), ttl: z.number(), rdata: z.array(z.string()) });
export type RecordSet = z.infer<typeof RecordSet>;

const Zones = z.object({ zones: z.array(Zone) });
const RecordSets = z.object({ recordsets: z.array(RecordSet) });

/** DNS ignores the case of a name, and its final dot. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/\.$/, '');
}

/** It is also the id by which the provider imports one. */
export function recordId(zone: string, name: string, type: string): string {
  return [plainName(zone), plainName(name), type.toUpperCase()].join('#');
}

export function recordAt(id: string): { zone: string; name: string; type: string } {
  const [zone = '', name = '', type = ''] = id.split('#');
  return { zone, name, type };
}

export function recordPath(id: string): Segments {
  const { zone, name, type } = recordAt(id);
  return [...ZONES, zone, 'names', name, 'types', type];
}

export async function listZones(http: Reader): Promise<Zone[]> {
  return ANSWERS.bodyOf(await http.get(ZONES, UNPAGED), Zones, 'list the DNS zones').zones;
}

export async function findZone(http: Reader, zone: string): Promise<Zone | undefined> {
  return ANSWERS.bodyIfFound(await http.get([...ZONES, zone]), Zone, 'read the DNS zone');
}

/** By id. */
export async function listRecords(http: Reader, zone: string): Promise<Map<string, RecordSet>> {
  const answer = await http.get([...ZONES, zone, 'recordsets'], UNPAGED);
  const { recordsets } = ANSWERS.bodyOf(answer, RecordSets, "list the zone's records");
  return new Map(recordsets.map((one) => [recordId(zone, one.name, one.type), one]));
}

export async function findRecord(http: Reader, id: string): Promise<RecordSet | undefined> {
  return ANSWERS.bodyIfFound(await http.get(recordPath(id)), RecordSet, 'read the DNS record');
}
