import { dnsRecordResource, dnsZoneResource } from '../../../mocks/akamai/dns/terraform.ts';
import { akamai } from '../../contract/cdns/akamai.ts';
import type { FamilyCases } from '../../contract/families/suite.ts';

export const ZONE = 'example.com';
export const WWW = [ZONE, 'www.example.com', 'CNAME'] as const;
export const TSIG_KEY = { name: 'transfer.', algorithm: 'hmac-sha256', secret: 'SECRET-tsig' };

export const setRecord = ({ akamai }, [zone, name, type]: readonly string[], rdata: string[], ttl = 300) =>
  akamai.dns.setRecord(zone, { name, type, ttl, rdata });

export const DNS: FamilyCases = {
  cdn: akamai,
  arrange(world) {
    const outboundZoneTransfer = { ACL: ['192.0.2.0/24'], enabled: true, notifyTargets: [], tsigKey: TSIG_KEY };
    world.akamai.dns.createZone(ZONE, { comment: 'Managed by Terraform', signAndServe: true, outboundZoneTransfer });
    setRecord(world, WWW, ['www.example.com.edgekey.net.']);
    return { dns: world.akamai.dns };
  },
  resources: ({ dns }) => [dnsZoneResource(dns, ZONE), dnsRecordResource(dns, WWW)],
  calls: /^\/config-dns\//,
  grant: /Edge DNS/,
  types: {
    akamai_dns_zone: {
      edit: { make: ({ dns }) => dns.editZone(ZONE, { signAndServe: false }), finds: 'changed sign_and_serve' },
      remove: ({ dns }) => dns.deleteZone(ZONE),
      stranger: ({ dns }) => dns.createZone('example.org') ?? 'example.org',
      destroying: 'akamai/dns-zone-destroyed',
    },
    akamai_dns_record: {
      edit: { make: (world) => setRecord(world, WWW, ['origin.example.com.']), finds: 'changed target' },
      remove: ({ dns }) => dns.deleteRecord(...WWW),
      stranger: (world) =>
        setRecord(world, [ZONE, 'new.example.com', 'A'], ['192.0.2.1']) ?? `${ZONE}#new.example.com#A`,
      destroying: 'akamai/dns-record-destroyed',
    },
  },
};
