// The resources around a property that have no versions: edge hostnames, CP codes and hostname buckets.
import { compareResource } from '../../../core/diff/compare-resource.ts';
import { missingFinding } from '../../../core/diff/finding.ts';
import { type ResourceReport, reportOn } from '../../../core/diff/report.ts';
import { explain } from '../../../core/failure.ts';
import type { FieldTable } from '../../../core/value/fields.ts';
import { contentHash, type JsonObject, own } from '../../../core/value/json.ts';
import { normalise } from '../../../core/value/normalise.ts';
import type { Resource } from '../../../core/value/resource.ts';
import { keysAt, textAt } from '../../../core/value/value.ts';
import type { AkamaiClient, AssetRef } from '../api/client.ts';
import { CP_CODE, EDGE_HOSTNAME, HOSTNAME_BUCKET, useCases } from '../fields/tables.ts';
import { NO_HOSTNAMES } from '../findings/index.ts';
import { networkNamed } from '../ids.ts';
import type { Context } from '../read/asset-reader.ts';
import { type BucketReading, readBucket } from '../read/bucket-reader.ts';

interface Part {
  noun: string;
  table: FieldTable;
  /** Undefined when it is gone. */
  read(client: AkamaiClient, resource: Resource): Promise<(JsonObject & Partial<BucketReading>) | undefined>;
}

const PARTS: Readonly<Record<string, Part>> = {
  'edge-hostname': {
    noun: 'edge hostname',
    table: EDGE_HOSTNAME,
    read: async (client, resource) => {
      const live = await client.edgeHostname(refOf(resource));
      return live && { ...live, useCases: useCases(live.useCases) ?? null, ttl: undefined };
    },
  },
  'cp-code': {
    noun: 'CP code',
    table: CP_CODE,
    read: async (client, resource) => {
      const live = await client.cpCode(refOf(resource));
      // A CP code can have several products, of which state records one.
      const product_id =
        live?.productIds?.find((id) => id === textAt(resource.fields, 'product_id')) ?? live?.productIds?.[0];
      return live && { cpcodeName: live.cpcodeName, product_id };
    },
  },
  'hostname-bucket': {
    noun: 'hostname bucket',
    table: HOSTNAME_BUCKET,
    read: async (client, { id }) => {
      const [property = '', name = ''] = id.split(':');
      return readBucket(client, { id: property }, networkNamed(name));
    },
  },
};

function isEmptyBucket(raw: JsonObject | undefined): boolean {
  return Array.isArray(raw?.hostnames) && raw.hostnames.length === 0;
}

export function isPart({ kind }: Resource): boolean {
  return own(PARTS, kind) !== undefined;
}

/** A bucket's hostnames go live by themselves and show nowhere else, so every scan reads them. */
export function isBucket({ kind }: Resource): boolean {
  return kind === 'hostname-bucket';
}

export function refOf({ id, fields }: Resource): AssetRef {
  return { id: id.split(':')[0] ?? id, contractId: textAt(fields, 'contract_id'), groupId: textAt(fields, 'group_id') };
}

export async function comparePart(
  resource: Resource,
  { client, memory, mask, isUrgent }: Context,
): Promise<ResourceReport> {
  const part = own(PARTS, resource.kind);
  if (!part || resource.fault) return reportOn(resource, { status: 'unknown', reason: resource.fault });
  if (isUrgent) memory.forget(resource.key);
  try {
    // Stamped with its state, so that an apply is never compared with a read from before it.
    const raw = await memory.keepAWhile(resource.key, contentHash(resource.fields), () =>
      memory.emptyAnswers.confirmed(resource.key, () => part.read(client, resource), isEmptyBucket),
    );
    if (!raw)
      return reportOn(resource, {
        status: 'missing',
        findings: [missingFinding(part.noun, 'high', 'Akamai no longer has it.')],
      });
    const live = normalise(part.table, raw, { side: 'live', mask });
    const isEmptied =
      resource.id.endsWith(':PRODUCTION') &&
      keysAt(resource.fields, 'hostnames').length > 0 &&
      keysAt(live, 'hostnames').length === 0;
    const comparison = compareResource(part.table, resource, live, mask);
    return reportOn(resource, {
      ...comparison,
      notCompared: [...comparison.notCompared, ...(raw.unknownSettings ?? [])],
      findings: isEmptied ? [NO_HOSTNAMES] : [],
    });
  } catch (error) {
    return reportOn(resource, { status: 'unknown', reason: explain(error) });
  }
}
