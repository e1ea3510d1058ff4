// A scan lists the zones in one call, and reads a zone's records in one more when its version has moved.

import { once } from '../../../core/collections.ts';
import { compareResource } from '../../../core/diff/compare-resource.ts';
import { missingFinding } from '../../../core/diff/finding.ts';
import { reportOn } from '../../../core/diff/new-report.ts';
import type { ResourceReport, Unmanaged } from '../../../core/diff/report.ts';
import { explain, fallBackOn } from '../../../core/failure.ts';
import { count } from '../../../core/text/words.ts';
import { contentHash } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import type { Comparison, Listing, ReadContext, ServiceReader } from '../../kit/read/reader.ts';
import { basisOf } from '../../kit/read/turns.ts';
import type { ManagedService } from '../../provider.ts';
import { findRecord, findZone, listRecords, listZones, plainName, type RecordSet, recordAt, type Zone } from './api.ts';
import { RECORD, recordValues, ZONE, zoneValues } from './fields.ts';
import { isTextBroken, TEXT_BROKEN, zoneFindings } from './findings.ts';

/** Of one zone. Other tools may keep thousands of records there. */
const MOST_UNMANAGED = 25;

type Records = ReadonlyMap<string, RecordSet>;

export interface NamedZone {
  name: string;
  zone: Zone;
}

/** What repairs work from. */
export interface ZoneRead {
  service: ManagedService;
  records?: Records;
}

export async function list(context: ReadContext): Promise<Listing['items']> {
  const names = [...(await zonesOf(context)).keys()];
  return names.map((id) => ({ id, name: id, kind: 'dns-zone', serving: 'not-applicable' }));
}

function zonesOf({ once, http }: ReadContext): Promise<Map<string, Zone>> {
  return once('zones', async () => new Map((await listZones(http)).map((zone) => [plainName(zone.zone), zone])));
}

export function reader(context: ReadContext): ServiceReader<NamedZone> {
  const { http, mask } = context;
  const named = (zone: Zone | undefined): NamedZone | undefined => zone && { name: plainName(zone.zone), zone };

  function compareZone(resource: Resource, zone: Zone): ResourceReport {
    const live = normalise(ZONE, zoneValues(zone), { side: 'live', mask });
    return reportOn(resource, compareResource(ZONE, resource, live, mask));
  }

  function compareRecord(resource: Resource, record: RecordSet | undefined): ResourceReport {
    if (!record) {
      const finding = missingFinding('DNS record', 'high', 'its zone no longer has it.');
      return reportOn(resource, { status: 'missing', findings: [finding] });
    }
    const live = normalise(RECORD, recordValues(record), { side: 'live', mask });
    const compared = compareResource(RECORD, resource, live, mask);
    const differences = compared.differences.filter(({ path }) => path[0] !== 'target');
    const isBroken = differences.length < compared.differences.length && isTextBroken(resource.fields, live);
    return reportOn(resource, isBroken ? { ...compared, differences, findings: [TEXT_BROKEN] } : compared);
  }

  async function compare(service: ManagedService, { zone }: NamedZone): Promise<Comparison> {
    const basis = contentHash([zone.versionId, service.resources.map((resource) => basisOf(resource))]);
    const listed = once(() => context.inTurn(`records of ${service.id}`, basis, (at) => listRecords(at, service.id)));
    const recordOf = async ({ id, key }: Resource): Promise<RecordSet | undefined> =>
      (await listed()).get(id) ?? context.inTurn(key, basis, (at) => findRecord(at, id));

    const reports = service.resources.map(async (resource) => {
      if (resource.fault) return reportOn(resource, { status: 'unknown', reason: resource.fault });
      try {
        if (resource.kind === 'dns-zone') return compareZone(resource, zone);
        const container = `DNS record ${titleOf(resource.id)}`;
        return { ...compareRecord(resource, await recordOf(resource)), container };
      } catch (error) {
        return reportOn(resource, { status: 'unknown', reason: explain(error) });
      }
    });
    const resources = await Promise.all(reports);
    // Where no state has the zone, its first record stands for it.
    resources[0]?.findings.push(...zoneFindings(zone));
    // Only a primary zone has records of its own.
    const records = zone.type === 'PRIMARY' ? await listed().catch(fallBackOn(undefined)) : new Map();
    const others = records && unmanagedIn(service, records);
    const more = (others?.length ?? 0) - MOST_UNMANAGED;
    return {
      report: {
        serving: 'not-applicable',
        resources,
        notes: more > 0 ? [`Besides those listed for import, the zone has ${count(more, 'record')} in no state.`] : [],
      },
      unmanaged: others?.slice(0, MOST_UNMANAGED),
      live: { service, records } satisfies ZoneRead,
    };
  }

  return {
    listed: async ({ id }) => named((await zonesOf(context)).get(id)),
    read: async ({ id }) => named(await findZone(http, id)),
    absence: async (service) => ({ noun: 'DNS zone', live: { service } satisfies ZoneRead }),
    compare,
  };
}

/** Such as `www.example.com CNAME`. */
export function titleOf(id: string): string {
  const { name, type } = recordAt(id);
  return `${name} ${type}`;
}

/** Akamai makes a zone's own SOA and NS. */
function unmanagedIn({ id: zone, resources }: ManagedService, records: Records): Unmanaged[] {
  const known = new Set([...resources.map(({ id }) => id), `${zone}#${zone}#SOA`, `${zone}#${zone}#NS`]);
  return [...records.keys()]
    .filter((id) => !known.has(id))
    .sort()
    .map((id) => ({ provider: 'akamai', id, name: titleOf(id), kind: 'dns-record', serving: 'not-applicable' }));
}
