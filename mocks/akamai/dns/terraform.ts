// What Akamai's provider would record of a zone and its records.

import { type Attributes, identifier, managedResource, type StateResource } from '../../shared/state-document.ts';
import { digest } from '../store.ts';
import type { Zones } from './zones.ts';

const provider = 'akamai/akamai';

export function dnsZoneResource(zones: Zones, name: string): StateResource {
  const zone = zones.zone(name);
  const transfer = zone.outboundZoneTransfer;
  const attributes = {
    id: `${zone.versionId}#${name}#${name}`,
    zone: name,
    type: zone.type,
    contract: zone.contractId,
    group: 'grp_20100',
    comment: zone.comment ?? '',
    end_customer_id: zone.endCustomerId ?? '',
    masters: zone.masters ?? [],
    target: zone.target ?? '',
    sign_and_serve: zone.signAndServe,
    sign_and_serve_algorithm: zone.signAndServeAlgorithm ?? '',
    tsig_key: [zone.tsigKey ?? []].flat(),
    outbound_zone_transfer: [transfer ?? []].flat().map(({ ACL, enabled, notifyTargets, tsigKey }) => ({
      acl: ACL,
      enabled,
      notify_targets: notifyTargets,
      tsig_key: [tsigKey ?? []].flat(),
    })),
    activation_state: zone.activationState,
    alias_count: 0,
    version_id: zone.versionId,
  };
  return managedResource({ provider, type: 'akamai_dns_zone' }, attributes, { name: identifier(name) });
}

/** `written` is for data that the code spells in its own way, or in attributes of their own. */
export function dnsRecordResource(
  zones: Zones,
  [zone, name, type]: readonly [string, string, string],
  written: Attributes = {},
): StateResource {
  const { ttl, rdata } = zones.record(zone, name, type);
  const attributes = {
    id: `${zone}#${name}#${type}`,
    zone,
    name,
    recordtype: type,
    ttl,
    target: rdata,
    priority: null,
    record_sha: digest(rdata.join(' ')),
    ...written,
  };
  return managedResource({ provider, type: 'akamai_dns_record' }, attributes, { name: identifier(`${name} ${type}`) });
}
