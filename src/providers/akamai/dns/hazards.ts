import { checkSafeguards, removed, type Safeguard, shrunk, switchedOff } from '../../../core/review/safeguard.ts';
import { quoted } from '../../../core/text/words.ts';
import { readableText, type Value } from '../../../core/value/value.ts';
import { type HazardRule, onUpdate } from '../../kit/hazards/rules.ts';
import { titleOf } from './read.ts';

const EDGE_HOSTNAME = /\.(edgekey|edgesuite|akamaized)\.net\.?$/m;

const leadsToAkamai = (target: Value | undefined): boolean => EDGE_HOSTNAME.test(readableText(target) ?? '');

const unsignedTransfer = (path: string[]): Safeguard => ({
  path,
  rule: 'akamai/zone-transfer-opened',
  severity: 'high',
  weakens: removed,
  title: 'Zone transfers are no longer signed',
  effect: 'The other side is then known by its address alone, and transfers stop if it demands the key.',
});

const OF_ZONE: readonly Safeguard[] = [
  {
    path: ['sign_and_serve'],
    rule: 'akamai/dnssec-disabled',
    severity: 'high',
    weakens: switchedOff,
    title: 'DNSSEC is switched off',
    effect: 'While the parent zone has its DS record, resolvers that validate refuse every name in it.',
  },
  unsignedTransfer(['tsig_key']),
  unsignedTransfer(['outbound_zone_transfer', 'tsig_key']),
  {
    path: ['outbound_zone_transfer', 'acl'],
    rule: 'akamai/zone-transfer-opened',
    severity: 'medium',
    weakens: (was, becomes) => shrunk(becomes, was),
    title: 'More addresses may copy the zone',
    effect: 'They can read every record in it.',
  },
];

const OF_RECORD: readonly Safeguard[] = [
  {
    path: ['target'],
    rule: 'akamai/record-leaves-cdn',
    severity: 'high',
    weakens: (was, becomes) => leadsToAkamai(was) && !leadsToAkamai(becomes),
    title: 'A hostname no longer points at Akamai',
    effect: 'Its traffic then passes neither the cache nor the firewall.',
  },
];

function guarding(kind: string, safeguards: readonly Safeguard[], nameOf: (id: string) => string): HazardRule {
  return onUpdate({ [kind]: safeguards.map(({ path }) => path) }, ({ address, before, after }) =>
    checkSafeguards(safeguards, { address, name: nameOf(before.id), before: before.fields, after: after.fields }),
  );
}

export const HAZARDS = [
  guarding('dns-zone', OF_ZONE, (id) => `DNS zone ${quoted(id)}`),
  guarding('dns-record', OF_RECORD, (id) => `DNS record ${quoted(titleOf(id))}`),
];
