// A hostname bucket's entries on one network, under the names of its table.
import type { NotCompared } from '../../../core/diff/difference.ts';
import type { JsonObject } from '../../../core/value/json.ts';
import type { AkamaiClient, AssetRef } from '../api/client.ts';
import { type Hostname, PER_NETWORK } from '../api/schemas.ts';
import { isUnset, READ_ONLY } from '../fields/raw-hostnames.ts';
import { hostname } from '../fields/tables.ts';
import { inWords, NETWORKS, type Network } from '../ids.ts';

/** The certificate ids go with the kind of certificate. */
const KNOWN = ['cnameFrom', 'cnameType', 'ccmCertificates', ...READ_ONLY];

export const UNKNOWN_SETTING = 'State has no place for this setting.';

export interface BucketReading extends JsonObject {
  hostnames: JsonObject[];
  /** What entries have besides. An entry is sent whole, so a write would erase that. */
  unknownSettings: NotCompared[];
}

export async function readBucket(client: AkamaiClient, ref: AssetRef, network: Network): Promise<BucketReading> {
  const side = inWords(network);
  const rows = (await client.activeHostnames(ref, network)).filter((row) => PER_NETWORK.some((key) => row[side + key]));
  return {
    hostnames: rows.map((row) => ({
      cname_from: row.cnameFrom,
      cert_provisioning_type: row[`${side}CertType`],
      edge_hostname_id: row[`${side}EdgeHostnameId`],
    })),
    unknownSettings: rows.flatMap((row) => unknownIn(row, network)),
  };
}

function unknownIn(row: Hostname, network: Network): NotCompared[] {
  const isKnown = (key: string): boolean =>
    KNOWN.includes(key) ||
    PER_NETWORK.some((one) => key === inWords(network) + one) ||
    NETWORKS.some((other) => other !== network && key.startsWith(inWords(other)));
  return Object.keys(row)
    .filter((key) => !isKnown(key) && !isUnset(row[key]))
    .map((key) => ({ path: ['hostnames', hostname(row.cnameFrom), key], reason: UNKNOWN_SETTING }));
}
